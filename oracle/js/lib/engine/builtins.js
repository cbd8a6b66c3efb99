'use strict';
// Gives the program the built-ins of the release that is modelled, rather than those of QuickJS.
// This runs at every start, so the work of each interceptor is in a file that loads at its first
// call.

const host = require('../internal/host');
const { lacks, unmodelled } = require('../internal/unmodelled');
const natives = require('./natives');
const { matchRelease, TypedArray } = require('./releases');
const { HELPER, dispute } = require('./rewrite');

const { apply, construct, define, defineProperty, intercept } = natives;

/** @typedef {import('./natives').Interceptor} Interceptor */

/** As they were before the program could replace them. */
const intrinsics = {
  Atomics,
  Date,
  Promise,
  RegExp,
  fromEntries: Object.fromEntries,
  hasOwn: Object.hasOwn,
  isError: Error.isError,
  functionText: Function.prototype.toString,
  sort: Array.prototype.sort,
};

/** @type {any} */
const global = globalThis;

/** @type {(file: string, name: string) => Interceptor} */
const from = (file, name) => (native, self, args) => require(file)[name](native, self, args);

/**
 * The same, for a built-in that the library may use as it is.
 * @type {(file: string, name: string) => Interceptor}
 */
const forProgram = (file, name) => (native, self, args) =>
  natives.isLibraryCall() ? apply(native, self, args) : require(file)[name](native, self, args);

function addDisposal() {
  const standard = host.has('v8_13_builtins');
  for (const name of ['dispose', 'asyncDispose']) {
    const value = standard ? Symbol(`Symbol.${name}`) : Symbol.for(`nodejs.${name}`);
    if (host.has('dispose_symbols_are_fixed')) defineProperty(Symbol, name, { value });
    else global.Symbol[name] = value;
  }
  if (!standard) return;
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

function addFromAsync() {
  const shape = { fromAsync: (/** @type {unknown} */ _items) => {} }.fromAsync;
  /** @type {Interceptor} */
  const run = (_shape, self, args) =>
    args[1] === undefined || typeof args[1] === 'function'
      ? apply(require('./from-async').fromAsync, self, args)
      : intrinsics.Promise.reject(require('./async-iteration').protocolError());
  define(Array, 'fromAsync', natives.intercepted(run, shape));
}

/** What V8 has and QuickJS lacks. */
function declareGaps() {
  lacks(RegExp, 'RegExp', '$1 $2 $3 $4 $5 $6 $7 $8 $9 $_ $& $+ $` $\'');
  lacks(RegExp, 'RegExp', 'input lastMatch lastParen leftContext rightContext');
  lacks(Error, 'Error', 'prepareStackTrace');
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
    return own ? text : unmodelled('the source of a built-in or rewritten function');
  });
}

/** Where the two engines compute different values. */
function correctResults() {
  const trigonometry = 'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh';
  const approximate = from('./latitude', 'approximate');
  intercept(Math, `${trigonometry} exp expm1 log log2 log10 log1p cbrt`, approximate);
  intercept(Math, 'hypot', from('./latitude', 'hypot'));
  intercept(Math, 'random', () => host.undecided('Math.random() is not modelled'));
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
  intercept(JSON, 'stringify', forProgram('./keys', 'stringify'));
  if (host.has('functions_inherit_caller')) return;
  /** @type {Interceptor} */
  const hasOwn = (native, self, args) => {
    const owner = native.length === 1 ? self : args[0];
    if (typeof owner === 'function') require('./keys').checkCaller(owner, args[native.length - 1]);
    return apply(native, self, args);
  };
  intercept(Object.prototype, 'hasOwnProperty', hasOwn);
  intercept(Object, 'hasOwn', hasOwn);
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
 * Objects that were given a stack.
 * @type {WeakSet<object>}
 */
const traced = new WeakSet();

function addStackTraceApi() {
  const api = {
    /** @type {(target: object, above: unknown) => void} */
    captureStackTrace(target, _above) {
      traced.add(target);
      define(target, 'stack', '');
    },
  };
  define(Error, 'captureStackTrace', api.captureStackTrace);
  Object.assign(Error, { stackTraceLimit: 10 });
}

/**
 * QuickJS leaves out the message. It is added on the way to `reject`, which takes no job.
 * @type {Interceptor}
 */
function anyWithMessage(native, Class, args) {
  /** @type {(reject: Function) => (error: any) => void} */
  const wording = (reject) => (error) => {
    if (error instanceof AggregateError && !Object.hasOwn(error, 'stack')) {
      define(error, 'message', 'All promises were rejected');
      define(error, 'stack', '');
    }
    reject(error);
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

/** Nothing else tells a proxy from its target, and Node prints one without running its traps. */
function recordProxies() {
  /** @type {(proxy: object, target: object) => object} */
  const record = (proxy, target) => {
    const { proxyTargets } = require('../internal/opaque');
    proxyTargets.set(proxy, proxyTargets.get(target) ?? target);
    return proxy;
  };
  intercept(Proxy, 'revocable', (native, self, args) => {
    const result = apply(native, self, args);
    record(result.proxy, args[0]);
    return result;
  });
  global.Proxy = natives.interceptClass(Proxy, {
    construct: (Native, args) => record(construct(Native, args), args[0]),
  });
}

intercept(Promise, 'any', anyWithMessage);
hideCollection();
matchRelease();
if (host.has('v8_12_builtins')) addFromAsync();
if (host.has('dispose_symbols')) addDisposal();
declareGaps();
correctResults();
guardCorners();
guardCallers();
if (!host.has('v8_14_builtins')) guardTypedReceivers();
addStackTraceApi();
recordProxies();

module.exports = { guardReflection, intrinsics, traced };
