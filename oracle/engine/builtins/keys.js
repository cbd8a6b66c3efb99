'use strict';
// What reflection shows of an object. The program must not see where QuickJS, or a stand-in of the
// oracle's, differs from the real thing.

const host = require('../host');
const { Atomics, fromEntries, functionText, hasOwn, isError } = require('../intrinsics');
const library = require('../library');
const { reveal } = require('../members');
const natives = require('../natives');
const stacks = require('../stacks');
const { unmodelled } = require('../unmodelled');

const { HELPER, apply, getOwnPropertyDescriptor, isProxy, ownKeys, toObject } = natives;
const { intercept, interceptProgram } = natives;

/** @typedef {import('../natives').Interceptor} Interceptor */
/** @typedef {string | symbol} Key */

/** @type {(value: unknown) => string} */
const textOf = (value) => (typeof value === 'function' ? apply(functionText, value, []) : '');

/** Node's library is compiled without its source, and so has the same text as a built-in. */
const hasNoSource = (/** @type {unknown} */ value) => textOf(value).endsWith('[native code]\n}');

const COMPILED = host.classOf(function () {});

/** @type {(value: unknown) => boolean} */
const isNative = (value) => hasNoSource(value) && host.classOf(value) !== COMPILED;

/** @type {(value: object) => boolean} */
function isBuiltIn(value) {
  if (value === globalThis || value === Math || value === JSON || value === Reflect) return true;
  if (isNative(value) || value === Atomics) return true;
  const Class = getOwnPropertyDescriptor(value, 'constructor')?.value;
  return isNative(Class) && getOwnPropertyDescriptor(Class, 'prototype')?.value === value;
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
  return isOrdinary && !hasNoSource(value) && !host.has('functions_inherit_caller');
}

/** @type {(owner: object, key: unknown) => void} */
function checkCaller(owner, key) {
  const isCaller = key === 'caller' || key === 'arguments';
  if (isCaller && (owner === Function.prototype || hasUnknownKeys(owner)))
    unmodelled(`a function's own \`${key}\``);
}

/** @type {(owner: any, key: any) => void} What is a field in Node may be an accessor here. */
function checkInherited(owner, key) {
  const kind = host.opaqueKind(owner);
  if (kind && getOwnPropertyDescriptor(natives.getPrototypeOf(owner) ?? owner, key)?.get)
    unmodelled(`which properties of ${kind} are its own`);
}

/** @type {(value: any, keys: Key[]) => Key[]} */
function asInV8(value, keys) {
  if (toObject(value) !== value || isProxy(value)) return keys;
  const own = value === globalThis ? keys.filter((key) => !String(key).startsWith(HELPER)) : keys;
  if (isBuiltIn(value)) {
    const isBare = typeof value === 'function' && own.length <= 2;
    if (isBare || !host.vary('the order of the keys of a built-in')) return own;
    // See engine_temporal.c.
    const mayLack = value === globalThis && own.includes('Object') && host.has('v8_14_builtins');
    return mayLack ? ['Temporal', ...own.reverse()] : own.reverse();
  }
  if (!own.includes('prototype') || !hasUnknownKeys(value)) return own;
  return host.vary('the keys of a function') ? ['arguments', 'caller', ...own.reverse()] : own;
}

/** @type {Interceptor} */
const listKeys = (native, self, args) => asInV8(args[0], apply(native, self, args));

/** @type {(owner: any, key: Key) => unknown} */
function descriptorInV8(owner, key) {
  checkCaller(owner, key);
  reveal(owner, key);
  const found = getOwnPropertyDescriptor(owner, key);
  if (!found) checkInherited(owner, key);
  if (!found || !hasOwn(found, 'get')) return found;
  const { get, set, enumerable, configurable } = found;
  if (stacks.isAccessor(get)) unmodelled('the stack of an error');
  // `lacks` gives one function as getter and setter. So does the language, but without a name.
  const isLacking = get === set && hasNoSource(get) && get?.name !== '';
  const isEngineMessage = key === 'message' && isError(owner) && isNative(get);
  if (!isLacking && !isEngineMessage) return found;
  return { value: owner[key], writable: true, enumerable, configurable };
}

/** @type {Interceptor} */
function describe(native, self, args) {
  const owner = args[0];
  if (toObject(owner) !== owner || isProxy(owner)) return apply(native, self, args);
  return descriptorInV8(owner, ownKeys({ [args[1]]: true })[0]);
}

interceptProgram(Object, 'getOwnPropertyNames getOwnPropertySymbols', listKeys);
interceptProgram(Reflect, 'ownKeys', listKeys);

interceptProgram(Object, 'getOwnPropertyDescriptors', (native, self, args) => {
  const owner = args[0];
  if (toObject(owner) !== owner || isProxy(owner)) return apply(native, self, args);
  return fromEntries(asInV8(owner, ownKeys(owner)).map((key) => [key, descriptorInV8(owner, key)]));
});

interceptProgram(Object, 'keys values entries', (native, self, args) => {
  const list = apply(native, self, args);
  return args[0] === globalThis && host.vary('the order of the globals') ? list.reverse() : list;
});

for (const owner of [Object, Reflect]) {
  interceptProgram(owner, 'getOwnPropertyDescriptor', describe);
  intercept(owner, 'defineProperty', (native, self, args) => {
    const hasStandIns = args[0] === globalThis || args[0] === library.process;
    if (hasStandIns && typeof args[1] === 'string') reveal(args[0], args[1]);
    return apply(native, self, args);
  });
}

/** @type {Interceptor} */
function checkOwn(native, self, args) {
  const owner = native.length === 1 ? self : args[0];
  const key = args[native.length - 1];
  if (typeof owner === 'function') checkCaller(owner, key);
  const isOwn = apply(native, self, args);
  if (!isOwn) checkInherited(owner, key);
  return isOwn;
}

intercept(Object.prototype, 'hasOwnProperty', checkOwn);
intercept(Object, 'hasOwn', checkOwn);

module.exports = { listKeys };
