// title: A write to a response goes out in the next tick, and calls back in the one after
// rules: http-chunks
// needs: http, process.nextTick
// always: output "tick", "written", "job"

const http = require('http');

const server = http.createServer((request, response) => {
  response.write('a', () => {
    console.log('written');
    response.end();
  });
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('job'));
  server.close();
});
server.listen('server.sock', () => http.get({ socketPath: 'server.sock', agent: false }));
