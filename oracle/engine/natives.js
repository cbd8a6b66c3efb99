'use strict';
// Ways to change the built-ins of the language, such that they still look native.

/** @typedef {(native: Function, self: any, args: any[]) => unknown} Interceptor */

const host = require('./host');

const { findUnlike, intercepted, isSameClass, newLender, watchMethods } = host;

// As they were before the program could replace them.
const { apply, construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } =
  Reflect;
const { set } = Reflect;
const { hasOwn, setPrototypeOf } = Object;
const toObject = Object;

/** The global through which the code that syntax/ has rewritten reaches runtime/helper.js. */
const HELPER = '__loopcheck';

const PROXY = new Proxy({}, {});

/** The proxies that stand for ordinary objects of Node's. */
const disguised = new WeakSet();
const isDisguised = WeakSet.prototype.has.bind(disguised);

/** Whether V8 would take it for a proxy. */
const isProxy = (/** @type {any} */ value) => isSameClass(value, PROXY) && !isDisguised(value);

/**
 * A proxy that neither `inspect` nor `util.types` takes for one.
 * @type {(target: any, traps: ProxyHandler<any>) => any}
 */
function disguisedProxy(target, traps) {
  const proxy = new Proxy(target, setPrototypeOf(traps, null));
  disguised.add(proxy);
  return proxy;
}

/** @type {(owner: object, name: PropertyKey, value: unknown) => void} */
function define(owner, name, value) {
  const descriptor = { __proto__: null, value, writable: true, configurable: true };
  defineProperty(owner, name, descriptor);
}

/**
 * Stands between methods and their callers. Those that the release lacks stay away.
 * @param {any} owner
 * @param {string | symbol} names Separated by spaces.
 * @param {Interceptor} around
 */
function intercept(owner, names, around) {
  for (const name of typeof names === 'string' ? names.split(' ') : [names]) {
    if (hasOwn(owner, name)) owner[name] = intercepted(around, owner[name]);
  }
}

/** @type {typeof intercept} The same, for built-ins that the oracle may use as they are. */
function interceptProgram(owner, names, around) {
  intercept(owner, names, (native, self, args) =>
    host.isOracleCall() ? apply(native, self, args) : around(native, self, args),
  );
}

/**
 * @param {any} Native
 * @param {ProxyHandler<any>} traps
 * @returns {any} What is to take the class's place among the globals.
 */
function interceptClass(Native, traps) {
  const Class = disguisedProxy(Native, traps);
  if (Native.prototype) Native.prototype.constructor = Class;
  return Class;
}

module.exports = {
  HELPER,
  apply,
  construct,
  define,
  defineProperty,
  disguisedProxy,
  findUnlike,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  intercept,
  interceptClass,
  interceptProgram,
  intercepted,
  isProxy,
  isSameClass,
  newLender,
  ownKeys,
  set,
  toObject,
  watchMethods,
};
