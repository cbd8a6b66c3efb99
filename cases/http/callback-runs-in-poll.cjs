// title: From the callback of http.get, an immediate beats a timer that is due
// rules: http-client-order, check-follows-poll
// needs: http, setTimeout, setImmediate
// always: output "immediate", "timeout"

const http = require('http');

const server = http.createServer((request, response) => response.end('ok'));
server.listen(0, '127.0.0.1', () => {
  http.get(`http://127.0.0.1:${server.address().port}/`, { agent: false }, (response) => {
    setTimeout(() => console.log('timeout'), 1);
    setImmediate(() => console.log('immediate'));
    response.resume();
    server.close();
    const until = Date.now() + 5;
    while (Date.now() < until);
  });
});
