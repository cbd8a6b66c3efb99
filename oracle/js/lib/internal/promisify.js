'use strict';
// Between callbacks and promises.

const host = require('./host');
const errors = require('./errors');
const { requireSwitch } = require('./members');
const { nextTick } = require('./ticks');

const custom = Symbol.for('nodejs.util.promisify.custom');

/** A function whose callback gets several values names them under this key, as fs.read does. */
const kResultNames = Symbol('customPromisifyArgs');

/** @param {Function} promised */
const markPromised = (promised) =>
  Object.defineProperty(promised, custom, { value: promised, configurable: true });

/**
 * @param {string[] | undefined} names
 * @param {unknown[]} values
 */
function resultOf(names, values) {
  if (names === undefined || values.length < 2) return values[0];
  return Object.fromEntries(names.map((name, i) => [name, values[i]]));
}

/** @param {unknown} result Of a function that takes a callback. */
function warnIfPromise(result) {
  if (Object(result) !== result || host.promiseState(Object(result)) === undefined) return;
  if (!host.has('promisify_warns_of_promise')) return;
  const message = 'Calling promisify on a function that returns a Promise is likely a mistake.';
  require('./process').emitWarning(message, 'DeprecationWarning', 'DEP0174');
}

/** @param {any} original */
function promisify(original) {
  errors.validateFunction(original, 'original');
  if (original[custom]) {
    requireSwitch('promisify_symbol_is_shared', 'a custom promisified function');
    errors.validateFunction(original[custom], 'util.promisify.custom');
    return markPromised(original[custom]);
  }
  /** @type {(this: unknown, ...args: unknown[]) => Promise<unknown>} */
  function promised(...args) {
    return new Promise((resolve, reject) => {
      /** @type {(error: unknown, ...values: unknown[]) => void} */
      const callback = (error, ...values) =>
        error ? reject(error) : resolve(resultOf(original[kResultNames], values));
      warnIfPromise(original.call(this, ...args, callback));
    });
  }
  Object.setPrototypeOf(markPromised(promised), Object.getPrototypeOf(original));
  return Object.defineProperties(promised, Object.getOwnPropertyDescriptors(original));
}

promisify.custom = custom;

/** @param {unknown} reason */
function truthy(reason) {
  if (reason) return reason;
  const message = 'Promise was rejected with falsy value';
  return Object.assign(errors.codedError(Error, 'ERR_FALSY_VALUE_REJECTION', message), { reason });
}

/**
 * The callback runs in a tick, so that a throw from it is an exception and not a rejection
 * (rule callbackify-tick).
 * @param {(...args: unknown[]) => Promise<unknown>} original
 */
function callbackify(original) {
  errors.validateFunction(original, 'original');
  /** @type {(this: unknown, ...args: any[]) => void} */
  function callbackified(...args) {
    errors.validateFunction(args[args.length - 1], 'last argument');
    const callback = args.pop().bind(this);
    original.apply(this, args).then(
      (value) => nextTick(callback, null, value),
      (reason) => nextTick(callback, truthy(reason)),
    );
  }
  return Object.defineProperties(callbackified, {
    ...Object.getOwnPropertyDescriptors(original),
    length: { value: original.length + 1 },
    name: { value: `${original.name}Callbackified` },
  });
}

module.exports = { callbackify, kResultNames, promisify };
