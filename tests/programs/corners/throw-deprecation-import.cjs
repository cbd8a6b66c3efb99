process.throwDeprecation = true;
import('punycode').then(() => console.log('done'));
