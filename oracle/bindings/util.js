'use strict';
// What `inspect`, and a few other parts of the library, need from V8.

const host = require('../engine/host');
const { hasOwn } = require('../engine/intrinsics');
const library = require('../engine/library');
const { lazy } = require('../engine/members');
const { getOwnPropertyDescriptor, getPrototypeOf, isProxy, ownKeys } = require('../engine/natives');
const { hasLostPrototype } = require('../engine/builtins/orphans');
const { unmodelled } = require('../engine/unmodelled');
const { internalBinding } = require('./index');

const { isDate } = internalBinding('types');
const { constants, privateSymbols } = internalBinding('util');
const { async_id_symbol: ASYNC_ID } = internalBinding('symbols');
Object.values(privateSymbols).forEach(host.makePrivate);

const STATES = { pending: 0, fulfilled: 1, rejected: 2 };
const { SharedArrayBuffer } = globalThis;

/** @type {(name: string, Class?: { prototype: object }) => any} */
const bufferMember = (name, { prototype } = ArrayBuffer) =>
  library.primordials.uncurryThis(getOwnPropertyDescriptor(prototype, name)?.get);

/** The first frame that is neither Node's nor the oracle's. */
const PROGRAM_FRAME = /^ {4}at .*?\((?!native\)|node:|loopcheck:)(.*)\)$/m;

/** @type {(key: string | symbol) => boolean} */
const isIndex = (key) => typeof key === 'string' && `${+key >>> 0}` === key && key !== '4294967295';

/** @type {Record<string, (...args: any[]) => unknown>} */
const functions = {
  /** `inspect` begins with this for every object, so it also finds those that cannot be shown. */
  getProxyDetails(value, showsBoth = true) {
    if (isProxy(value)) return showsBoth ? host.proxyParts(value) : host.proxyParts(value)[0];
    if (host.isUnseen() || Object(value) !== value) return undefined;
    if (isDate(value) && !host.has('format_inspects_dates') && /hasBuiltInToS/.test(host.backtrace()))
      host.deviate('%s of a date');
    if (value === globalThis) unmodelled('printing the global object');
    if (hasOwn(value, ASYNC_ID)) unmodelled('printing an object that has an async id');
    return undefined;
  },

  getPromiseDetails(promise) {
    const found = host.promiseState(promise);
    return found && (found[0] === 'pending' ? [STATES.pending] : [STATES[found[0]], found[1]]);
  },

  getOwnNonIndexProperties(object, filter) {
    const isShown = (/** @type {string | symbol} */ key) =>
      !(filter & constants.ONLY_ENUMERABLE) || getOwnPropertyDescriptor(object, key)?.enumerable;
    const keys = ownKeys(object);
    let first = keys.length;
    while (first > 0 && !isIndex(keys[first - 1])) first--;
    return keys.slice(first).filter(isShown);
  },

  /** V8 remembers which function made an object. One that never had a prototype has no maker. */
  getConstructorName(object) {
    const mayHaveMaker = getPrototypeOf(object) || hasLostPrototype(object);
    if (mayHaveMaker && !host.isUnseen()) host.doubt('which class made an object is not modelled');
    return Object.prototype.toString.call(object).slice('[object '.length, -1);
  },

  defineLazyProperties(target, id, keys, enumerable = true) {
    for (const key of keys) lazy(target, key, () => library.require(id)[key], enumerable);
  },

  /** Standard output and standard error are pipes. Later releases want the index of that word. */
  guessHandleType(descriptor) {
    if (descriptor !== 1 && descriptor !== 2) unmodelled('standard input, or a socket on a number');
    return library.require('internal/util').guessHandleType ? 4 : 'PIPE';
  },

  /** Deprecations ask. Releases differ in how many frames they look at, and in which. */
  isInsideNodeModules() {
    const frames = host.backtrace();
    if (frames.includes('/node_modules/'))
      require('../core/modules/hooks').doubtWarningListeners('a deprecated call near a package');
    return /\/node_modules\//.test(PROGRAM_FRAME.exec(frames)?.[1] ?? '');
  },

  arrayBufferViewHasBuffer: () => true,
  constructSharedArrayBuffer: (length) => new SharedArrayBuffer(length),
  getSharedArrayBufferGrowable: bufferMember('growable', SharedArrayBuffer),
  isArrayBufferDetached: bufferMember('detached'),
  markPromiseAsHandled: host.markAsHandled,
  sleep: (ms) => require('../core/clock').block(ms),
  toUSVString: library.primordials.uncurryThis(String.prototype.toWellFormed),
};

/** A calm run collects nothing. */
class WeakReference {
  #target;

  /** @param {object} target */
  constructor(target) {
    this.#target = target;
  }

  get() {
    return this.#target;
  }

  incRef() {}

  decRef() {}
}

module.exports = { ...functions, WeakReference };
