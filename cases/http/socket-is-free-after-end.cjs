// title: A kept socket is reused after the request's 'close', and not yet at the response's 'end'
// rules: http-keep-alive
// needs: http, setImmediate
// node: 20-
// always: output "at end: reused false", "later: reused true"

const http = require('http');

const options = { socketPath: 'server.sock', agent: new http.Agent({ keepAlive: true }) };
const server = http.createServer({ keepAliveTimeout: 0 }, (request, response) => response.end());
function probe(when) {
  const request = http.get(options).on('error', () => {});
  console.log(`${when}: reused ${request.reusedSocket}`);
}
server.listen('server.sock', () => {
  http.get(options, (response) => {
    response.on('end', () => probe('at end')).resume();
    setImmediate(() => {
      probe('later');
      options.agent.destroy();
      server.close();
    });
  });
});
