'use strict';
// Gives the program the built-ins of the release that is modelled, rather than those of QuickJS.
// Node's library has taken its own copies by now. The work of each interceptor is in a file that
// loads at its first call.

const host = require('../host');
const { lacks, unmodelled } = require('../unmodelled');
const natives = require('../natives');
const { TypedArray, hasOwn } = require('../intrinsics');
const library = require('../library');
const { reveal } = require('../members');
const { matchRelease } = require('./releases');
const { HELPER, dispute } = require('../syntax/rewrite');

const { apply, construct, define, defineProperty, intercept } = natives;

/** @typedef {import('../natives').Interceptor} Interceptor */

/** @type {any} */
const global = globalThis;

/** @type {(file: string, name: string) => Interceptor} */
const from = (file, name) => (native, self, args) => require(file)[name](native, self, args);

/**
 * The same, for a built-in that the oracle may use as it is.
 * @type {(file: string, name: string) => Interceptor}
 */
const forProgram = (file, name) => (native, self, args) =>
  host.isOracleCall() ? apply(native, self, args) : require(file)[name](native, self, args);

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

/** Where the two engines compute different values. */
function correctResults() {
  const trigonometry = 'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh';
  const approximate = from('./latitude', 'approximate');
  intercept(Math, `${trigonometry} exp expm1 log log2 log10 log1p cbrt`, approximate);
  intercept(Math, 'hypot', from('./latitude', 'hypot'));
  intercept(Number.prototype, 'toString', (native, self, args) =>
    typeof self === 'number' && self === (self | 0)
      ? apply(native, self, args)
      : require('./latitude').numberText(native, self, args),
  );
  intercept(BigInt, 'asUintN', from('./latitude', 'asUintN'));
  intercept(String.prototype, 'localeCompare', from('./latitude', 'collate'));
  const conversions = 'toLowerCase toUpperCase toLocaleLowerCase toLocaleUpperCase normalize';
  intercept(String.prototype, conversions, forProgram('./unicode', 'convert'));
  intercept(Array.prototype, 'sort', from('./sort', 'sort'));
  intercept(Array.prototype, 'toSorted', from('./sort', 'toSorted'));
  intercept(TypedArray.prototype, 'sort toSorted', from('./sort', 'sortTypedArray'));
}

/** Common calls of the first few do not load corners.js. */
function guardCorners() {
  const corners = () => require('./corners');
  for (const Buffer of [ArrayBuffer, SharedArrayBuffer]) {
    global[Buffer.name] = natives.interceptClass(Buffer, {
      construct: (Native, args, target) =>
        (args[1] === undefined ? construct : corners().newBuffer)(Native, args, target),
    });
  }
  const transfer = forProgram('./corners', 'transfer');
  intercept(ArrayBuffer.prototype, 'transfer transferToFixedLength', transfer);
  intercept(Array.prototype, 'concat', (native, self, args) => {
    for (let i = 0; i < args.length; i++) {
      const isOther = typeof args[i] === 'object' && args[i] && !natives.isSameClass(args[i], args);
      if (isOther) corners().checkSpreadable(args[i]);
    }
    return apply(native, self, args);
  });
  const usePattern = forProgram('./corners', 'usePattern');
  intercept(RegExp.prototype, Symbol.match, usePattern);
  intercept(RegExp.prototype, Symbol.replace, usePattern);
  intercept(TypedArray, 'from', forProgram('./corners', 'typedArrayFrom'));
  if (host.has('v8_12_builtins') && !host.has('v8_14_builtins')) {
    const helpers = 'drop every filter find flatMap forEach map reduce some take';
    intercept(global.Iterator.prototype, helpers, forProgram('./corners', 'helpIterator'));
  }
  intercept(JSON, 'parse', (native, self, args) => {
    const hasContext = typeof args[1] === 'function' && host.has('v8_11_8_builtins');
    return apply(native, self, hasContext ? [args[0], corners().withContext(args[1])] : args);
  });
}

/** Older releases convert a value that is stored beyond a typed array, whoever the receiver is. */
function guardTypedReceivers() {
  const { isView } = ArrayBuffer;
  /** @type {(index: number) => Interceptor} */
  const ifViewAt = (index) => (native, self, args) => {
    if (isView(args[index])) dispute('a typed array that stores for another object');
    return apply(native, self, args);
  };
  intercept(Object, 'create', ifViewAt(0));
  intercept(Object, 'setPrototypeOf', ifViewAt(1));
  intercept(Reflect, 'setPrototypeOf', ifViewAt(1));
  intercept(Reflect, 'set', ifViewAt(0));
  intercept(Reflect, 'construct', forProgram('./corners', 'constructFor'));
}

/** V8 tells a function who called it, and with what, unless it is strict. Both then throw. */
function guardCallers() {
  /** @type {any} */
  const { get } = Object.getOwnPropertyDescriptor(Function.prototype, 'caller') ?? {};
  /** @type {any} */
  const guard = natives.intercepted((native, self, args) => {
    apply(native, self, args);
    unmodelled('the `caller` or `arguments` of a function');
  }, get);
  for (const name of ['caller', 'arguments'])
    defineProperty(Function.prototype, name, { get: guard, set: guard });
}

/** Reflection shows how an engine has laid its objects out, and which are the oracle's own. */
function guardReflection() {
  const listKeys = forProgram('./keys', 'listKeys');
  const describe = forProgram('./keys', 'describe');
  const enumerate = forProgram('./keys', 'enumerate');
  intercept(Object, 'getOwnPropertyNames getOwnPropertySymbols', listKeys);
  intercept(Object, 'getOwnPropertyDescriptor', describe);
  intercept(Object, 'getOwnPropertyDescriptors', forProgram('./keys', 'describeAll'));
  intercept(Object, 'keys values entries', enumerate);
  intercept(Reflect, 'ownKeys', listKeys);
  intercept(Reflect, 'getOwnPropertyDescriptor', describe);
  /** @type {Interceptor} */
  const redefine = (native, self, args) => {
    const hasStandIns = args[0] === global || args[0] === library.process;
    if (hasStandIns && typeof args[1] === 'string') reveal(args[0], args[1]);
    return apply(native, self, args);
  };
  intercept(Object, 'defineProperty', redefine);
  intercept(Reflect, 'defineProperty', redefine);
  if (host.has('functions_inherit_caller')) return;
  /** @type {Interceptor} */
  const checkOwn = (native, self, args) => {
    const owner = native.length === 1 ? self : args[0];
    if (typeof owner === 'function') require('./keys').checkCaller(owner, args[native.length - 1]);
    return apply(native, self, args);
  };
  intercept(Object.prototype, 'hasOwnProperty', checkOwn);
  intercept(Object, 'hasOwn', checkOwn);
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
matchRelease();
if (host.has('dispose_symbols')) addDisposal();
declareGaps();
correctResults();
guardCorners();
guardCallers();
require('./orphans').watchPrototypes();
if (!host.has('v8_14_builtins')) guardTypedReceivers();
guardReflection();
