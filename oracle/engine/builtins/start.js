'use strict';
// The part of V8 that Node's library needs before it can run, in every release. adjust.js has the
// rest. tests/test_engine.py shows that QuickJS still needs every work-around in them.

const host = require('../host');
const { HELPER, apply, define, intercept, intercepted } = require('../natives');

require('../intrinsics');
require('../stacks');
define(globalThis, 'Date', require('./dates').Date);
intercept(Math, 'random', () => host.undecided('Math.random() is not modelled'));

/** @type {object | undefined} */
let helper;
Object.defineProperty(globalThis, HELPER, { get: () => (helper ??= require('../runtime/helper')) });

// Async generators are driven by async-generator.js.
async function* example() {}
const { prototype } = Object.getPrototypeOf(example);
const GENERATOR = host.classOf(example());
for (const kind of ['next', 'return', 'throw']) {
  intercept(prototype, kind, (native, self, args) =>
    host.classOf(self) === GENERATOR
      ? require('../runtime/async-generator').request(self, kind, args[0], native)
      : apply(native, self, args),
  );
}

const fromAsync = (/** @type {unknown} */ _items) => {};
/** @type {import('../natives').Interceptor} */
const collect = (_shape, self, args) =>
  args[1] === undefined || typeof args[1] === 'function'
    ? apply(require('./from-async').fromAsync, self, args)
    : Promise.reject(require('../runtime/async-iteration').protocolError());
define(Array, 'fromAsync', intercepted(collect, fromAsync));
