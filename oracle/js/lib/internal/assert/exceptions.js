'use strict';
// The assertions about throwing and rejecting.

const errors = require('../errors');
const host = require('../host');
const { isDeepEqual } = require('../deep-equal');
const { types } = require('../types');
const { unmodelled } = require('../unmodelled');
const { raise } = require('./failure');

const NOTHING = Symbol('no exception');

/** @param {Function} action */
function thrownBy(action) {
  errors.validateFunction(action, 'fn');
  try {
    action();
  } catch (error) {
    return error;
  }
  return NOTHING;
}

/** @param {any} value */
const isPromiseLike = (value) =>
  typeof value === 'object' &&
  typeof value?.then === 'function' &&
  typeof value.catch === 'function';

/**
 * A separate async function, as in Node, so a result takes two jobs.
 * @param {any} action
 */
async function rejectionOf(action) {
  const promise = typeof action === 'function' ? action() : action;
  if (!isPromiseLike(promise)) {
    if (promise === action)
      throw errors.invalidArgType('promiseFn', ['Function', 'Promise'], action);
    const wanted = 'Expected instance of Promise to be returned from the "promiseFn" function';
    const message = `${wanted} but got ${errors.describe(promise)}.`;
    throw errors.codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  try {
    await promise;
  } catch (error) {
    return error;
  }
  return NOTHING;
}

/** @type {(actual: any, expected: any) => boolean} */
function hasProperties(actual, expected) {
  const keys = [
    ...Object.keys(expected),
    ...(expected instanceof Error ? ['name', 'message'] : []),
  ];
  if (keys.length === 0)
    throw errors.invalidArgValue('error', expected, 'may not be an empty object');
  if (typeof actual !== 'object' || actual === null) return false;
  return keys.every((key) => {
    const [found, wanted] = [actual[key], expected[key]];
    if (typeof found === 'string' && types.isRegExp(wanted)) return wanted.test(found);
    return key in actual && isDeepEqual(found, wanted, true);
  });
}

/**
 * @param {unknown} actual
 * @param {any} expected A class, a predicate, a pattern or an object of properties.
 */
function fits(actual, expected) {
  if (types.isRegExp(expected)) return expected.test(String(actual));
  if (typeof expected === 'object') return hasProperties(actual, expected);
  if (typeof expected !== 'function') unmodelled(`an expected error of type ${typeof expected}`);
  if (expected.prototype !== undefined && actual instanceof expected) return true;
  return (
    !Object.prototype.isPrototypeOf.call(Error, expected) && expected.call({}, actual) === true
  );
}

/**
 * The same, but undecided where V8's wording of the error might have fitted.
 * @type {typeof fits}
 */
function matches(actual, expected) {
  const read = host.wordingsRead();
  if (fits(actual, expected)) return true;
  return host.wordingsRead() > read && unmodelled('the wording of an error that the engine made');
}

/** @param {any[]} args An optional expectation, then an optional message. */
const split = (args) => (typeof args[0] === 'string' ? [undefined, args[0]] : args);

/** @param {string} operator */
const nounOf = (operator) => (/reject/i.test(operator) ? 'rejection' : 'exception');

/** @type {(operator: string, actual: any, args: any[]) => void} */
function expectError(operator, actual, args) {
  const [expected, message] = split(args);
  if (actual === NOTHING) {
    const details =
      (expected?.name ? ` (${expected.name})` : '') + (message ? `: ${message}` : '.');
    raise({ expected, operator, message: `Missing expected ${nounOf(operator)}${details}` });
  }
  if (typeof args[0] === 'string' && (args.length > 1 || (actual?.message ?? actual) === message)) {
    unmodelled(`assert.${operator} with an ambiguous message`);
  }
  if (expected && !matches(actual, expected)) raise({ actual, expected, message, operator });
}

/** @type {(operator: string, actual: any, args: any[]) => void} */
function expectNoError(operator, actual, args) {
  if (actual === NOTHING) return;
  const [expected, message] = split(args);
  if (expected && !matches(actual, expected)) throw actual;
  const headline = `Got unwanted ${nounOf(operator)}${message ? `: ${message}` : '.'}`;
  raise({
    actual,
    expected,
    operator,
    message: `${headline}\nActual message: "${actual?.message}"`,
  });
}

/** @type {Record<string, (action: any, ...args: unknown[]) => unknown>} */
module.exports = {
  throws: (action, ...args) => expectError('throws', thrownBy(action), args),
  doesNotThrow: (action, ...args) => expectNoError('doesNotThrow', thrownBy(action), args),
  rejects: async (action, ...args) => expectError('rejects', await rejectionOf(action), args),
  async doesNotReject(action, ...args) {
    expectNoError('doesNotReject', await rejectionOf(action), args);
  },
};
