// Makes each call in which some release differs from every pinned library.
const fs = require('fs');
const net = require('net');
const { Duplex, PassThrough, Readable, Writable, finished } = require('stream');

const target = new EventTarget();
target.addEventListener('a', { handleEvent: (event) => event.stopImmediatePropagation() });
target.dispatchEvent(new Event('a'));
finished(new Writable({ construct: (done) => done() }).end(), () => {});
const ended = new Readable();
ended.push(null);
ended.pipe(new PassThrough());
new Duplex({ read() {} })[Symbol.asyncIterator]();
fs.readdirSync(__dirname, { withFileTypes: true });
fs.symlinkSync('missing', 'link');
fs.rmSync('link');
console.log(net.createServer().address(), target.constructor.name);
console.log('%s', new Date(0));
console.log(require('util').inspect(0.5, { numericSeparator: true }));
console.log(require('path/win32').normalize('CON:'));
