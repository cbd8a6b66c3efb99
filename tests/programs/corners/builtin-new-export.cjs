require('querystring').extra = 1;
import('querystring').then((n) => console.log(n.extra));
