'use strict';
// Gives the program the built-ins of the release that is modelled, rather than those of QuickJS.

const host = require('../internal/host');
const { lacks, unmodelled } = require('../internal/unmodelled');
const { HELPER } = require('./rewrite');

/** As they were before the program could replace them. */
const intrinsics = {
  Promise,
  RegExp,
  functionText: Function.prototype.toString,
  sort: Array.prototype.sort,
};

/** @type {any} */
const global = globalThis;

/** @type {(owner: object, names: string) => void} */
function remove(owner, names) {
  for (const name of names.split(' ')) Reflect.deleteProperty(owner, name);
}

/** @type {(owner: object, name: string, value: unknown) => void} */
function define(owner, name, value) {
  Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

/**
 * Stands between a method and its callers.
 * @param {any} owner
 * @param {string} name
 * @param {(native: Function, self: any, args: any[]) => unknown} around
 */
function intercept(owner, name, around) {
  const native = owner[name];
  owner[name] = function (/** @type {unknown[]} */ ...args) {
    return around(native, this, args);
  };
}

/** Each switch names built-ins that QuickJS has and older releases do not. */
const removers = {
  v8_7_builtins: () => remove(Promise, 'allSettled'),
  v8_9_builtins() {
    remove(Promise, 'any');
    remove(global, 'AggregateError');
  },
  v8_11_builtins() {
    remove(Array.prototype, 'toReversed toSorted toSpliced with');
    remove(String.prototype, 'isWellFormed toWellFormed');
    remove(ArrayBuffer.prototype, 'maxByteLength resizable resize');
  },
  v8_11_8_builtins() {
    remove(Object, 'groupBy');
    remove(Map, 'groupBy');
    remove(ArrayBuffer.prototype, 'detached transfer transferToFixedLength');
  },
  v8_12_builtins() {
    remove(Promise, 'withResolvers');
    remove(Set.prototype, 'difference intersection symmetricDifference union');
    remove(Set.prototype, 'isDisjointFrom isSubsetOf isSupersetOf');
    remove(
      global.Iterator.prototype,
      'drop every filter find flatMap forEach map reduce some take',
    );
    remove(global.Iterator.prototype, 'toArray');
    remove(global, 'Iterator');
  },
  promise_try: () => remove(Promise, 'try'),
  v8_13_builtins() {
    remove(Error, 'isError');
    remove(RegExp, 'escape');
    remove(Math, 'f16round');
    remove(Atomics, 'pause');
    remove(global, 'Float16Array');
  },
  v8_14_builtins() {
    remove(Map.prototype, 'getOrInsert getOrInsertComputed');
    remove(WeakMap.prototype, 'getOrInsert getOrInsertComputed');
    remove(global.Iterator ?? {}, 'concat');
  },
};

function matchRelease() {
  remove(global, 'InternalError');
  remove(Function.prototype, 'fileName lineNumber columnNumber');
  remove(Set, 'groupBy');
  for (const [name, remover] of Object.entries(removers)) {
    if (!host.has(name)) remover();
  }
  if (host.has('v8_12_builtins')) {
    define(
      Array,
      'fromAsync',
      /** @this {unknown} */ function (/** @type {unknown[]} */ ...args) {
        return Reflect.apply(require('./from-async').fromAsync, this, args);
      },
    );
  }
  for (const name of host.has('dispose_symbols') ? ['dispose', 'asyncDispose'] : []) {
    const standard = host.has('v8_13_builtins');
    define(Symbol, name, standard ? Symbol(`Symbol.${name}`) : Symbol.for(`nodejs.${name}`));
  }
}

/** What V8 has and QuickJS lacks, or answers differently. */
function declareGaps() {
  lacks(RegExp, 'RegExp', '$1 $2 $3 $4 $5 $6 $7 $8 $9 $& lastMatch leftContext rightContext input');
  lacks(Atomics, 'Atomics', 'waitAsync');
  lacks(Error, 'Error', 'prepareStackTrace');
  lacks(JSON, 'JSON', 'rawJSON isRawJSON');
  lacks(Math, 'Math', 'sumPrecise');
  lacks(Uint8Array, 'Uint8Array', 'fromBase64 fromHex');
  lacks(Uint8Array.prototype, 'Uint8Array', 'toBase64 toHex setFromBase64 setFromHex');
  lacks(Number.prototype, 'Number', 'toLocaleString');
  lacks(BigInt.prototype, 'BigInt', 'toLocaleString');
  lacks(
    Date.prototype,
    'Date',
    'toLocaleString toLocaleDateString toLocaleTimeString toTimeString',
  );
  define(Date.prototype, 'toString', () => unmodelled('the name of the time zone in a date'));
  intercept(String.prototype, 'localeCompare', (native, text, args) => {
    const plain = args.length === 1 && /^[a-z\d ]*$/.test(`${text}${args[0]}`);
    return plain ? Math.sign(native.apply(text, args)) : unmodelled('collation beyond a-z and 0-9');
  });
  intercept(Function.prototype, 'toString', (native, self) => {
    const text = native.call(self);
    const own = !text.includes('[native code]') && !text.includes(HELPER);
    return own ? text : unmodelled('the source of a built-in or rewritten function');
  });
}

function exposeLatitude() {
  const functions = 'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh';
  for (const name of `${functions} exp expm1 log log2 log10 log1p cbrt pow hypot`.split(' ')) {
    intercept(Math, name, (...call) => require('./latitude').approximate(...call));
  }
  intercept(Array.prototype, 'sort', (...call) => require('./latitude').sortEitherWay(...call));
}

/** QuickJS frees an object with its last reference; V8 when it next collects garbage. */
function hideCollection() {
  lacks(global.FinalizationRegistry.prototype, 'FinalizationRegistry', 'register');
  intercept(global.WeakRef.prototype, 'deref', (native, self) => {
    return native.call(self) ?? unmodelled('when the target of a WeakRef is collected');
  });
}

/**
 * Objects that were given a stack.
 * @type {WeakSet<object>}
 */
const traced = new WeakSet();

function addStackTraceApi() {
  Object.assign(Error, { stackTraceLimit: 10 });
  define(Error, 'captureStackTrace', (/** @type {object} */ target) => {
    traced.add(target);
    define(target, 'stack', '');
  });
}

/**
 * QuickJS leaves out the message. It is added on the way to `reject`, which takes no job.
 * @type {(native: Function, Class: any, args: unknown[]) => unknown}
 */
function anyWithMessage(native, Class, args) {
  /** @param {(resolve: Function, reject: Function) => void} executor */
  function Wording(executor) {
    return new Class((/** @type {Function} */ resolve, /** @type {Function} */ reject) =>
      executor(resolve, (/** @type {unknown} */ error) => {
        if (error instanceof AggregateError) define(error, 'message', 'All promises were rejected');
        reject(error);
      }),
    );
  }
  Wording.resolve = (/** @type {unknown} */ value) => Class.resolve(value);
  return native.apply(Wording, args);
}

/** Nothing else tells a proxy from its target, and Node prints one without running its traps. */
function recordProxies() {
  /** @type {(proxy: object, target: object) => object} */
  const record = (proxy, target) => {
    const { proxyTargets } = require('../internal/opaque');
    proxyTargets.set(proxy, proxyTargets.get(target) ?? target);
    return proxy;
  };
  /** @type {ProxyHandler<ProxyConstructor>} */
  const handler = {
    construct: (Native, [target, traps]) => record(new Native(target, traps), target),
  };
  intercept(Proxy, 'revocable', (native, _self, [target, traps]) => {
    const result = native(target, traps);
    record(result.proxy, target);
    return result;
  });
  global.Proxy = new Proxy(Proxy, handler);
}

intercept(Promise, 'any', anyWithMessage);
matchRelease();
declareGaps();
exposeLatitude();
hideCollection();
addStackTraceApi();
recordProxies();

module.exports = { intrinsics, traced };
