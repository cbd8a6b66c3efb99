'use strict';
// Node's globals. Each is made when the program first reads it, and is then noted as used.

const host = require('./host');

const { Date, Atomics } = globalThis;
const timers = () => require('./timers');

/** @type {Record<string, () => unknown>} */
const modelled = {
  global: () => globalThis,
  console: () => require('./console'),
  process: () => require('./process'),
  Date: () => require('./impure').symbolicDate(Date),
  Atomics: () => require('./impure').symbolicAtomics(Atomics),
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
  CustomEvent: () => (host.has('custom_event_global') ? require('./event').CustomEvent : undefined),
  EventTarget: () => require('./event-target').EventTarget,
  TextEncoder: () => require('./text-coding').TextEncoder,
  TextDecoder: () => require('./text-coding').TextDecoder,
  structuredClone: () => require('./clone').structuredClone,
  MessageChannel: () => require('./ports').MessageChannel,
  MessagePort: () => require('./ports').MessagePort,
};

const lacking = `Intl Temporal SuppressedError DisposableStack AsyncDisposableStack
  QuotaExceededError
  MessageEvent crypto WebAssembly TransformStream TransformStreamDefaultController WritableStream
  WritableStreamDefaultController WritableStreamDefaultWriter ReadableStream
  ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest
  ReadableByteStreamController ReadableStreamDefaultController ByteLengthQueuingStrategy
  CountQueuingStrategy TextEncoderStream TextDecoderStream CompressionStream DecompressionStream
  BroadcastChannel Blob File Performance PerformanceEntry PerformanceMark PerformanceMeasure
  PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming URLPattern fetch
  FormData Headers Request Response CloseEvent ErrorEvent WebSocket Crypto CryptoKey SubtleCrypto
  Navigator navigator Storage localStorage sessionStorage`;

/** Those of the language, and those that every runtime has, are no API that a case can need. */
const unremarkable = ['global', 'console', 'process', 'Date'];

const inEveryRelease = /^(set|clear)|^(global|console|process|Date|Atomics|Buffer|URL)$/;

/** @param {string} name */
function make(name) {
  if (!Object.hasOwn(modelled, name)) host.undecided(`the global ${name} is not modelled`);
  const since = name === 'queueMicrotask' ? !host.has('alarm_per_list') : undefined;
  if (!inEveryRelease.test(name) && !(since ?? host.has('has_promised_apis')))
    host.undecided(`the global ${name} is not modelled for this Node release`);
  if (!unremarkable.includes(name)) host.touch(name);
  return modelled[name]();
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function settle(name, value) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  return value;
}

for (const name of [...Object.keys(modelled), ...lacking.replaceAll('\n ', '').split(' ')]) {
  Object.defineProperty(globalThis, name, {
    get: () => settle(name, make(name)),
    set(value) {
      settle(name, value);
    },
    configurable: true,
  });
}

Math.random = () => host.undecided('Math.random() is not modelled');
