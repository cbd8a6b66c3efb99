// The members that only some releases have, of the modules that are modelled from Node 18.
const http = require('http');
const net = require('net');
const stream = require('stream');
const survey = require('./survey.cjs');

survey('stream', stream, 'getDefaultHighWaterMark setDefaultHighWaterMark isWritable');
survey('stream', stream, 'getMaxListeners');
survey('a readable', new stream.Readable(), 'asIndexedPairs compose');
survey('a socket', new net.Socket(), 'resetAndDestroy');
survey('a server', net.createServer(), 'highWaterMark');
survey('an HTTP server', http.createServer(), 'closeAllConnections closeIdleConnections');
survey('a response', new http.ServerResponse({}), 'appendHeader closed');
console.log('a socket.localFamily', 'localFamily' in new net.Socket());

const empty = new stream.PassThrough().end().resume();
stream.promises
  .finished(empty, { cleanup: true })
  .then(() => console.log('{ cleanup }', empty.listenerCount('error') === 0));
