'use strict';
// Node's globals. Each is made when the program first reads it, and is then noted as used.

const { define, defineProperty } = require('../engine/natives');
const host = require('./host');
const { wordsOf } = require('./unmodelled');

const global = globalThis;
const { Atomics } = global;
const disposal = () => require('../engine/disposable-stack');
const timers = () => require('./timers');

/** @type {Record<string, () => unknown>} */
const modelled = {
  global: () => global,
  console: () => require('./console'),
  process: () => require('./process'),
  Date: () => require('./patches').patch(() => require('../engine/dates')),
  Atomics: () => require('./impure').symbolicAtomics(Atomics),
  SuppressedError: () => disposal().SuppressedError,
  DisposableStack: () => disposal().DisposableStack,
  AsyncDisposableStack: () => disposal().AsyncDisposableStack,
  performance: () => require('./clock').performance,
  setTimeout: () => timers().setTimeout,
  clearTimeout: () => timers().clearTimeout,
  setInterval: () => timers().setInterval,
  clearInterval: () => timers().clearInterval,
  setImmediate: () => require('./immediates').setImmediate,
  clearImmediate: () => require('./immediates').clearImmediate,
  queueMicrotask: () => require('./ticks').queueMicrotask,
  Buffer: () => require('../node/buffer').Buffer,
  atob: () => require('../node/buffer').atob,
  btoa: () => require('../node/buffer').btoa,
  URL: () => require('./url').URL,
  URLSearchParams: () => require('./url/search-params').URLSearchParams,
  DOMException: () => require('./dom-exception').DOMException,
  AbortController: () => require('./abort').AbortController,
  AbortSignal: () => require('./abort').AbortSignal,
  Event: () => require('./event').Event,
  CustomEvent: () => require('./event').CustomEvent,
  EventTarget: () => require('./event-target').EventTarget,
  TextEncoder: () => require('./text-coding').TextEncoder,
  TextDecoder: () => require('./text-coding').TextDecoder,
  structuredClone: () => require('./clone').structuredClone,
  MessageChannel: () => require('./ports').MessageChannel,
  MessagePort: () => require('./ports').MessagePort,
};

const IN_EVERY_RELEASE = `global console process Date Atomics Buffer Intl WebAssembly URL
  URLSearchParams setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate`;

/** Each switch, with the globals of the releases in which it is on. */
const added = {
  node_11_builtins: 'TextEncoder TextDecoder queueMicrotask',
  v8_9_builtins: `AbortController AbortSignal Event EventTarget MessageChannel MessagePort
  MessageEvent`,
  node_16_builtins: 'atob btoa performance',
  node_17_builtins: 'structuredClone DOMException',
  node_18_builtins: `Blob BroadcastChannel fetch FormData Headers Request Response ReadableStream
  ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest
  ReadableByteStreamController ReadableStreamDefaultController TransformStream
  TransformStreamDefaultController WritableStream WritableStreamDefaultController
  WritableStreamDefaultWriter ByteLengthQueuingStrategy CountQueuingStrategy TextEncoderStream
  TextDecoderStream CompressionStream DecompressionStream`,
  performance_class_global: 'Performance',
  custom_event_global: `CustomEvent crypto Crypto CryptoKey SubtleCrypto PerformanceEntry
  PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList
  PerformanceResourceTiming`,
  v8_11_builtins: 'File',
  v8_11_8_builtins: 'Navigator navigator',
  v8_12_builtins: 'WebSocket',
  promise_try: 'CloseEvent',
  v8_13_builtins: 'SuppressedError DisposableStack AsyncDisposableStack URLPattern',
  node_25_builtins: 'ErrorEvent Storage localStorage sessionStorage',
  // See temporal.js.
  v8_14_builtins: 'QuotaExceededError Temporal',
};

const ENUMERABLE = new Set(
  wordsOf(`global setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate
  queueMicrotask structuredClone atob btoa performance fetch crypto navigator sessionStorage`),
);

/** Those that are modelled, and are plain values, in every release that has them. */
const isBasic = (/** @type {string} */ name) =>
  /^(set|clear)|Disposable|Suppressed|^(global|console|Date|Atomics|URL|queueMicrotask)$/.test(name);

/** @param {string} name */
function make(name) {
  if (!(name in modelled)) host.undecided(`the global ${name} is not modelled`);
  if (!host.has('has_promised_apis') && !isBasic(name) && name !== 'process' && name !== 'Buffer')
    host.undecided(`the global ${name} is not modelled for this Node release`);
  // Those of the language, and those that every runtime has, are no API that a case can need.
  if (name !== 'global' && name !== 'console' && name !== 'process' && name !== 'Date')
    host.touch(name);
  return modelled[name]();
}

/** @param {string} name */
function declare(name) {
  defineProperty(global, name, {
    get() {
      const value = make(name);
      define(global, name, value);
      return value;
    },
    set: (value) => define(global, name, value),
    enumerable: ENUMERABLE.has(name),
    configurable: true,
  });
}

const present = Object.entries(added).map(([name, more]) => (host.has(name) ? ` ${more}` : ''));
const gone = host.has('node_14_builtins') ? '' : ' GLOBAL root';
const names = wordsOf(IN_EVERY_RELEASE + present.join('') + gone);
names.forEach(declare);

/**
 * Whether Node has a getter for the global, in one release or another.
 * @param {string | symbol} key
 */
const mayBeAccessor = (key) => typeof key === 'string' && names.includes(key) && !isBasic(key);

module.exports = { mayBeAccessor };
