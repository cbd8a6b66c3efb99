'use strict';
// Gives the program the built-ins of the release that is modelled, rather than those of QuickJS.
// Node's library has taken its own copies by now.

const host = require('../host');
const { hasOwn } = require('../intrinsics');
const library = require('../library');
const { HELPER, apply, define, defineProperty, intercept, intercepted } = require('../natives');
const { lacks, unmodelled } = require('../unmodelled');

/** @typedef {import('../natives').Interceptor} Interceptor */

/** @type {any} */
const global = globalThis;

function addDisposal() {
  const { SymbolDispose: dispose, SymbolAsyncDispose: asyncDispose } = library.primordials;
  for (const [name, value] of Object.entries({ dispose, asyncDispose })) {
    if (host.has('dispose_symbols_are_fixed')) defineProperty(Symbol, name, { value });
    else global.Symbol[name] = value;
  }
  if (!host.has('v8_13_builtins')) return;
  const generator = Object.getPrototypeOf(async function* () {}).prototype;
  const methods = {
    /** @this {any} */
    [Symbol.dispose]() {
      this.return?.();
    },
    [Symbol.asyncDispose]: () => unmodelled('disposing of an async iterator'),
  };
  define(global.Iterator.prototype, Symbol.dispose, methods[Symbol.dispose]);
  define(Object.getPrototypeOf(generator), Symbol.asyncDispose, methods[Symbol.asyncDispose]);
}

/** What V8 has and QuickJS lacks. */
function declareGaps() {
  lacks(RegExp, 'RegExp', '$1 $2 $3 $4 $5 $6 $7 $8 $9 $_ $& $+ $` $\'');
  lacks(RegExp, 'RegExp', 'input lastMatch lastParen leftContext rightContext');
  if (host.has('node_16_builtins')) lacks(Atomics, 'Atomics', 'waitAsync');
  if (host.has('v8_11_8_builtins')) lacks(JSON, 'JSON', 'rawJSON isRawJSON');
  if (host.has('node_25_builtins')) {
    lacks(Uint8Array, 'Uint8Array', 'fromBase64 fromHex');
    lacks(Uint8Array.prototype, 'Uint8Array', 'toBase64 toHex setFromBase64 setFromHex');
  }
  lacks(BigInt.prototype, 'BigInt', 'toLocaleString');
  intercept(Number.prototype, 'toLocaleString', () => unmodelled('Number.toLocaleString'));
  intercept(Function.prototype, 'toString', (native, self) => {
    const text = apply(native, self, []);
    const own = !text.includes('[native code]') && !text.includes(HELPER);
    // No source is a number. Node's listen() tries its callback for one.
    if (!own && /^.*\n {4}at Number \(native\)/.test(host.backtrace())) return text;
    return own ? text : unmodelled('the source of a built-in or rewritten function');
  });
}

/** V8 tells a function who called it, and with what, unless it is strict. Both then throw. */
function guardCallers() {
  /** @type {any} */
  const { get } = Object.getOwnPropertyDescriptor(Function.prototype, 'caller') ?? {};
  /** @type {any} */
  const guard = intercepted((native, self, args) => {
    apply(native, self, args);
    unmodelled('the `caller` or `arguments` of a function');
  }, get);
  for (const name of ['caller', 'arguments'])
    defineProperty(Function.prototype, name, { get: guard, set: guard });
}

/** QuickJS frees an object with its last reference; V8 when it next collects garbage. */
function hideCollection() {
  /** @type {Set<unknown>} */
  const kept = new Set();
  intercept(global.FinalizationRegistry.prototype, 'register', (native, self, args) => {
    apply(native, self, args);
    kept.add(args[0]);
    host.doubt('whether a FinalizationRegistry calls back is not modelled');
  });
  intercept(global.WeakRef.prototype, 'deref', (native, self) => {
    return apply(native, self, []) ?? unmodelled('when the target of a WeakRef is collected');
  });
}

/**
 * QuickJS leaves out the message. It is added on the way to `reject`, which takes no job.
 * @type {Interceptor}
 */
function anyWithMessage(native, Class, args) {
  /** @type {(reject: Function) => (error: any) => void} */
  const wording = (reject) => (error) => {
    const isBare = error instanceof AggregateError && !hasOwn(error, 'stack');
    reject(isBare ? new AggregateError(error.errors, 'All promises were rejected') : error);
  };
  /** @param {(resolve: unknown, reject: unknown) => void} executor */
  function Wording(executor) {
    return new Class((/** @type {unknown} */ resolve, /** @type {unknown} */ reject) =>
      executor(resolve, typeof reject === 'function' ? wording(reject) : reject),
    );
  }
  defineProperty(Wording, 'resolve', {
    get() {
      const { resolve } = Class;
      if (typeof resolve !== 'function') return resolve;
      return (/** @type {unknown} */ value) => apply(resolve, Class, [value]);
    },
  });
  return apply(native, typeof Class === 'function' ? Wording : Class, args);
}

intercept(Promise, 'any', anyWithMessage);
hideCollection();
require('./releases');
if (host.has('dispose_symbols')) addDisposal();
declareGaps();
guardCallers();
require('./orphans').watchPrototypes();
if (host.has('v8_14_builtins')) host.doubtTemporal();
require('./latitude');
require('./sort');
require('./corners');
require('./keys');
