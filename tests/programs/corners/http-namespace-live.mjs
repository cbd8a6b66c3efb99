import * as http from 'http';
http.default.globalAgent = new http.Agent();
console.log(http.globalAgent === http.default.globalAgent);
