'use strict';
// What reflection shows of an object. The library sees each as it is. The program must not see
// where QuickJS, or an object that stands for one of Node's, differs from the real thing.

const host = require('../internal/host');
const { opaqueKind, proxyTargets, refuseOpaque } = require('../internal/opaque');
const { unmodelled } = require('../internal/unmodelled');
const { intrinsics, traced } = require('./builtins');
const natives = require('./natives');
const { isWatching } = require('./program-reads');
const { HELPER } = require('./rewrite');

const { apply, defineProperty, getOwnPropertyDescriptor, isLibraryCall, ownKeys } = natives;
const { fromEntries, hasOwn } = intrinsics;

/** @typedef {import('./natives').Interceptor} Interceptor */
/** @typedef {string | symbol} Key */

const global = globalThis;
const { isArray } = Array;
const functionPrototype = Function.prototype;
const STACK = 'the stack of an error';
const POSITION = ['fileName', 'lineNumber', 'columnNumber'];

/** @type {(value: unknown) => value is object} */
const isObject = (value) =>
  (typeof value === 'object' && value !== null) || typeof value === 'function';

/** @type {(value: unknown) => string} */
const textOf = (value) =>
  typeof value === 'function' ? apply(intrinsics.functionText, value, []) : '';

/** The library is compiled without its source, so its functions count too. */
const isNative = (/** @type {unknown} */ value) => textOf(value).endsWith('[native code]\n}');

/** @type {(value: object) => boolean} */
function isBuiltIn(value) {
  if (value === global || value === Math || value === JSON || value === Reflect) return true;
  if (isNative(value) || value === intrinsics.Atomics) return true;
  const Class = getOwnPropertyDescriptor(value, 'constructor')?.value;
  return isNative(Class) && getOwnPropertyDescriptor(Class, 'prototype')?.value === value;
}

/** @type {(value: object) => boolean} */
const hasStack = (value) => intrinsics.isError(value) || traced.has(value);

/**
 * A program that has been given the key `stack` can read it without naming it.
 * @param {object} error
 */
function guardStack(error) {
  if (!getOwnPropertyDescriptor(error, 'stack')?.writable) return;
  defineProperty(error, 'stack', {
    get: () => (isLibraryCall() ? '' : unmodelled(STACK)),
    /** @param {unknown} value */
    set: (value) => natives.define(error, 'stack', value),
  });
}

/** @type {(error: object, keys: Key[]) => Key[]} */
function keysOfError(error, keys) {
  if (!keys.includes('stack')) return keys;
  guardStack(error);
  if (!intrinsics.isError(error)) return keys;
  const isHidden = (/** @type {any} */ key) =>
    POSITION.includes(key) && !getOwnPropertyDescriptor(error, key)?.enumerable;
  const first = ['stack', 'message', 'cause'].filter(
    (key) => keys.includes(key) && keys.indexOf(key) <= keys.indexOf('stack'),
  );
  const indices = keys.filter((key) => typeof key === 'string' && `${+key >>> 0}` === key);
  return [...new Set([...indices, ...first, ...keys])].filter((key) => !isHidden(key));
}

/**
 * Whether V8 may give a function other keys, or another order, than QuickJS does. That depends on
 * the release, and on whether the function is strict, which nothing here can tell.
 * @type {(value: object) => boolean}
 */
function hasUnknownKeys(value) {
  const text = textOf(value);
  if (text.startsWith('class')) return !host.has('node_16_builtins');
  const isOrdinary = /^function\b\s*[^*\s]/.test(text) && hasOwn(value, 'prototype');
  return isOrdinary && !host.has('functions_inherit_caller');
}

/** @type {(owner: object, key: unknown) => void} */
function checkCaller(owner, key) {
  const isCaller = key === 'caller' || key === 'arguments';
  if (isCaller && (owner === functionPrototype || hasUnknownKeys(owner)))
    unmodelled(`a function's own \`${key}\``);
}

/** @type {(value: object, keys: Key[]) => Key[]} */
function asInV8(value, keys) {
  if (hasStack(value)) return keysOfError(value, keys);
  const own = value === global ? keys.filter((key) => !String(key).startsWith(HELPER)) : keys;
  if (isBuiltIn(value)) {
    const isBare = typeof value === 'function' && own.length <= 2;
    return !isBare && host.vary('the order of the keys of a built-in') ? own.reverse() : own;
  }
  if (!own.includes('prototype') || !hasUnknownKeys(value)) return own;
  return host.vary('the keys of a function') ? ['arguments', 'caller', ...own.reverse()] : own;
}

/** @type {Interceptor} */
function listKeys(native, self, args) {
  const value = args[0];
  if (!isObject(value)) return apply(native, self, args);
  refuseOpaque(value);
  const keys = apply(native, self, args);
  return proxyTargets.has(value) ? keys : asInV8(value, keys);
}

/**
 * Object.keys and its like.
 * @type {Interceptor}
 */
function enumerate(native, self, args) {
  const value = args[0];
  if (!isObject(value)) return apply(native, self, args);
  refuseOpaque(value);
  const result = apply(native, self, args);
  return value === global && host.vary('the order of the globals') ? result.reverse() : result;
}

/**
 * JSON.stringify lists the keys of each object that its replacer returns, unless it is given keys.
 * @type {Interceptor}
 */
function stringify(native, self, args) {
  const replacer = args[1];
  if (isArray(replacer)) {
    if (isObject(args[0]) && opaqueKind(args[0]) && !('toJSON' in args[0])) refuseOpaque(args[0]);
    return apply(native, self, args);
  }
  /** @type {(this: object, key: string, member: unknown) => unknown} */
  function check(key, member) {
    const value = typeof replacer === 'function' ? apply(replacer, this, [key, member]) : member;
    if (typeof value === 'object') refuseOpaque(value);
    return value;
  }
  return apply(native, self, [args[0], check, args[2]]);
}

/**
 * The oracle puts a getter in the place of a value that it makes late, watches or cannot give.
 * @type {(owner: object, key: Key, found: any) => boolean}
 */
function standsForValue(owner, key, { get, set }) {
  if (!isNative(get)) return false;
  if (owner === global || require('../internal/patches').watchers.has(get)) return true;
  // `lacks` gives one function as getter and setter. So does the language, but without a name.
  if (isWatching(get)) return true;
  return (get === set && get.name !== '') || (key === 'message' && intrinsics.isError(owner));
}

/** @type {(owner: any, key: Key, found: any) => unknown} */
function descriptorInV8(owner, key, found) {
  if (proxyTargets.has(owner)) return found;
  checkCaller(owner, key);
  if (!found) return found;
  if (key === 'stack' && hasStack(owner)) return unmodelled(STACK);
  if (owner === global && require('../internal/globals').mayBeAccessor(key))
    unmodelled(`the descriptor of the global ${String(key)}`);
  if (!hasOwn(found, 'get') || !standsForValue(owner, key, found)) return found;
  const { enumerable, configurable } = found;
  return { value: owner[key], writable: true, enumerable, configurable };
}

/** @type {Interceptor} */
function describe(native, self, args) {
  const owner = args[0];
  if (!isObject(owner)) return apply(native, self, args);
  const key = ownKeys({ [args[1]]: true })[0];
  return descriptorInV8(owner, key, native(owner, key));
}

/** @type {Interceptor} */
function describeAll(native, self, args) {
  const owner = args[0];
  if (!isObject(owner)) return apply(native, self, args);
  refuseOpaque(owner);
  const all = native(owner);
  if (proxyTargets.has(owner)) return all;
  const keys = asInV8(owner, ownKeys(all));
  return fromEntries(keys.map((key) => [key, descriptorInV8(owner, key, all[key])]));
}

module.exports = { checkCaller, describe, describeAll, enumerate, listKeys, stringify };
