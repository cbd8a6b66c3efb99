'use strict';
// Does what many programs do. What it touches shares pages, but is not copied for every program.

const fs = require('fs');
const http = require('http');
const { PassThrough, Readable, pipeline } = require('stream');

console.log(new AbortController().abort(), { list: [new Map()] });
require('assert').deepStrictEqual([{}], [{}]);
fs.readFile(__filename, () => fs.promises.readFile(__filename));
pipeline(Readable.from(['chunk']), new PassThrough().resume(), () => process.stdout.write('done'));
const server = http.createServer((request, response) => request.pipe(response));
server.listen(0, '127.0.0.1', () => {
  const { port } = /** @type {any} */ (server.address());
  http.get({ port, host: '127.0.0.1' }, (reply) => reply.resume().on('end', () => server.close()));
});
