'use strict';
// Ways to change the built-ins of the language, such that they still look native.

/** @typedef {(native: Function, self: any, args: any[]) => unknown} Interceptor */

/**
 * What host_builtins.c and host_watch.c offer.
 * @type {{
 *   findUnlike(object: object, model: object): string | undefined,
 *   isLibraryCall(): boolean,
 *   isSameClass(value: unknown, example: object): boolean,
 *   intercepted(around: Interceptor, native: Function): Function,
 *   newLender(members: object, prototype: object | null): object,
 *   watchMethods(owners: object[]): () => { index: number, key?: string } | undefined,
 * }}
 * - `findUnlike`: a key of `model`, a plain object, for which `object` has another value.
 * - `isLibraryCall`: whether the library called into this folder, rather than the program.
 * - `isSameClass`: whether both have the same internal slots, whatever their prototypes.
 * - `intercepted`: a built-in with the name and length of `native`, that calls `around`.
 * - `newLender`: an object that has `members` only when the library looks.
 * - `watchMethods`: a function that finds a member that has since been replaced or deleted, or
 *   added under a symbol. On the first of the owners, it finds any that has been added.
 */
const host = /** @type {any} */ (require('../internal/host'));
const { findUnlike, isLibraryCall, isSameClass, intercepted, newLender, watchMethods } = host;

// As they were before the program could replace them.
const { apply, construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } =
  Reflect;
const { set } = Reflect;
const { hasOwn, setPrototypeOf } = Object;
const toObject = Object;
const NativeProxy = Proxy;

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

/**
 * @param {any} Native
 * @param {ProxyHandler<any>} traps
 * @returns {any} What is to take the class's place among the globals.
 */
function interceptClass(Native, traps) {
  const Class = new NativeProxy(Native, setPrototypeOf(traps, null));
  if (Native.prototype) Native.prototype.constructor = Class;
  return Class;
}

module.exports = {
  apply,
  construct,
  define,
  defineProperty,
  findUnlike,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  intercept,
  interceptClass,
  intercepted,
  isLibraryCall,
  isSameClass,
  newLender,
  ownKeys,
  set,
  toObject,
  watchMethods,
};
