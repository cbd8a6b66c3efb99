'use strict';
// Does what most programs do, so that the build can keep all that it touches together.

const { EventEmitter } = require('node:events');

const emitter = new EventEmitter().once('event', console.log);
process.on('exit', (code) => console.log('exit', code, true, null));
process.on('unhandledRejection', (error) => console.log(`${error}`));
process.on('uncaughtException', () => emitter.emit('event', 'caught'));
process.nextTick(() => queueMicrotask(() => Promise.reject(new Error('rejected'))));
clearInterval(setInterval(() => {}, 1000).unref());
setTimeout(() => setImmediate(() => Promise.all([1].map(async (value) => await value))));
setImmediate(() => {
  require('fs').stat(__filename, () => console.log([Date.now()].join()));
  throw new TypeError('thrown');
});
