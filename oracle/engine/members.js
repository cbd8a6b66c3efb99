'use strict';
// Accessors that stand in for a plain property until it is first used. builtins/keys.js keeps the
// program from seeing one.

const host = require('./host');
const { apply, defineProperty, getOwnPropertyDescriptor, set } = require('./natives');
const { unmodelled } = require('./unmodelled');

/** @typedef {import('./natives').Interceptor} Interceptor */

/**
 * On each getter: what puts the real property in its place. A WeakMap would record the order in
 * which they were made, and so keep histories from merging.
 */
const SETTLE = host.makePrivate(Symbol('settle'));
const lookUp = (/** @type {any} */ get) => get?.[SETTLE];
/** @type {(get: any, settle: () => unknown) => void} */
const register = (get, settle) => void (get[SETTLE] = settle);

/**
 * A property whose value is worked out when it is first read.
 * @param {object} target
 * @param {string | symbol} name
 * @param {() => unknown} load
 * @param {boolean} [enumerable]
 */
function lazy(target, name, load, enumerable = true) {
  /** @type {(owner: object, value: unknown) => unknown} */
  const settle = (owner, value) => {
    const found = { __proto__: null, value, enumerable, writable: true, configurable: true };
    defineProperty(owner, name, found);
    return value;
  };
  const get = () => settle(target, load());
  register(get, get);
  defineProperty(target, name, {
    get,
    set(value) {
      settle(this, value);
    },
    enumerable,
    configurable: true,
  });
}

/**
 * Tells of the program's first read of a property, if it exists. Node's library reads it freely.
 * @param {any} target
 * @param {string | symbol} name
 * @param {() => unknown} onRead Unless it returns undefined, that becomes the value.
 * @param {() => boolean} [counts] Whether a read is one to tell of.
 */
function watch(target, name, onRead, counts = host.isProgramCall) {
  const real = getOwnPropertyDescriptor(target, name);
  if (!real) return;
  Object.setPrototypeOf(real, null);
  function settle() {
    const value = onRead();
    if (real && value !== undefined) real.value = value;
    defineProperty(target, name, real ?? {});
  }
  const get = () => {
    if (counts()) settle();
    return real.get ? apply(real.get, target, []) : real.value;
  };
  register(get, settle);
  /** @type {(this: unknown, value: unknown) => void} */
  function write(value) {
    defineProperty(target, name, real ?? {});
    set(target, name, value, this);
  }
  const isReadOnly = real.writable === false;
  defineProperty(target, name, { get, set: isReadOnly ? undefined : write, configurable: true });
}

/**
 * Tells of every read and write of a plain property, and whether it is the program's.
 * @param {any} target
 * @param {string | symbol} name
 * @param {(isByProgram: boolean, written?: unknown) => unknown} onUse
 */
function follow(target, name, onUse) {
  const real = getOwnPropertyDescriptor(target, name);
  if (!real?.writable) return;
  Object.setPrototypeOf(real, null);
  const get = () => (onUse(host.isProgramCall()), real.value);
  register(get, () => (onUse(true), defineProperty(target, name, real)));
  defineProperty(target, name, {
    get,
    set(value) {
      real.value = value;
      onUse(host.isProgramCall(), value);
    },
  });
}

/**
 * Members that Node's library may use, and whose real values the oracle does not know.
 * @param {object} target
 * @param {string} owner What users call the target.
 * @param {string} names Separated by spaces.
 */
function hide(target, owner, names) {
  for (const name of names.split(' ')) watch(target, name, () => unmodelled(`${owner}.${name}`));
}

/**
 * Tells an interceptor who made the call, which only a file in engine/ can ask.
 * @param {(...call: [...Parameters<Interceptor>, isProgram: boolean, file: string]) => any} around
 * @returns {Interceptor}
 */
const withCaller = (around) => (native, self, args) =>
  around(native, self, args, host.isProgramCall(), host.callingFile());

/** @type {(owner: object, name: string, around: Interceptor) => void} */
function interceptGetter(owner, name, around) {
  const { get } = /** @type {any} */ (getOwnPropertyDescriptor(owner, name));
  defineProperty(owner, name, { get: /** @type {any} */ (host.intercepted(around, get)) });
}

/**
 * Replaces a stand-in by the property that it stands for.
 * @param {object} target
 * @param {PropertyKey} name
 */
function reveal(target, name) {
  // One may stand in for another.
  for (let i = 0; i < 2; i++) lookUp(getOwnPropertyDescriptor(target, name)?.get)?.();
}

/** @type {(getter: unknown) => boolean} Whether it comes from watch(), rather than lazy(). */
const isWatched = (getter) => (lookUp(getter) ?? getter) !== getter;

/**
 * For an error whose wording the oracle cannot match: reading the message is undecided.
 * @template {Error} T
 * @param {T} error
 * @param {string} what
 */
function withUnknownMessage(error, what) {
  defineProperty(error, 'message', { value: '', writable: true, configurable: true });
  const stop = () => unmodelled(`the message of ${what}`);
  watch(error, 'message', stop, () => !host.isUnseen());
  return error;
}

/**
 * @param {Function} Class
 * @param {string} value
 */
function setTag(Class, value = Class.name) {
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value, configurable: true });
}

/** @type {(target: Function, length: number, name?: string) => void} As Node's function has. */
function setSignature(target, length, name = target.name) {
  defineProperty(target, 'length', { value: length });
  defineProperty(target, 'name', { value: name });
}

module.exports = {
  follow,
  hide,
  interceptGetter,
  isWatched,
  lazy,
  reveal,
  setSignature,
  setTag,
  watch,
  withCaller,
  withUnknownMessage,
};
