'use strict';
// Fits the globals that Node's library has made to the release, and notes each as it is first used.

const host = require('../engine/host');
const { Atomics } = require('../engine/intrinsics');
const { lazy, watch } = require('../engine/members');
const { unmodelled, wordsOf } = require('../engine/unmodelled');

const disposal = () => require('../engine/builtins/disposable-stack');

/** @type {Record<string, (() => unknown) | undefined>} Those that come from V8. */
const OF_THE_ENGINE = {
  Atomics: () => require('../core/atomics').symbolicAtomics(Atomics),
  SuppressedError: () => disposal().SuppressedError,
  DisposableStack: () => disposal().DisposableStack,
  AsyncDisposableStack: () => disposal().AsyncDisposableStack,
};

const IN_EVERY_RELEASE = `Atomics Buffer Intl WebAssembly URL URLSearchParams setTimeout
  clearTimeout setInterval clearInterval setImmediate clearImmediate`;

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
  v8_14_builtins: 'QuotaExceededError',
};

/** Those that behave in every release that has them as they do in the oldest library. */
const BASIC = /^(set|clear)|Disposable|Suppressed|^(Atomics|Buffer|URL|queueMicrotask)$/;

/** @param {string} name */
function declare(name) {
  const make = OF_THE_ENGINE[name] ?? (() => unmodelled(`the global ${name}`));
  if (OF_THE_ENGINE[name] || !(name in globalThis)) lazy(globalThis, name, make, false);
  watch(globalThis, name, () => {
    if (!host.has('has_promised_apis') && !BASIC.test(name))
      host.undecided(`the global ${name} is not modelled for this Node release`);
    host.touch(name);
    if (name.startsWith('Abort')) require('./warm-up').checkFirstUse('internal/abort_controller');
    if (host.has('may_deviate')) require('./deviations').fit(name);
  });
}

wordsOf(IN_EVERY_RELEASE + (host.has('node_14_builtins') ? '' : ' GLOBAL root')).forEach(declare);
for (const [name, more] of Object.entries(added)) {
  const absent = (/** @type {string} */ key) => Reflect.deleteProperty(globalThis, key);
  wordsOf(more).forEach(host.has(name) ? declare : absent);
}
