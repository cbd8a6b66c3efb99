'use strict';
// Results that the language leaves to the engine. The program runs with two answers for each, and
// is undecided if it can tell them apart.

const host = require('../internal/host');

/** @typedef {(native: Function, self: any, args: any[]) => unknown} Interceptor */

/**
 * V8 has its own mathematics library, whose last digit often differs from that of the C library.
 * @type {Interceptor}
 */
function approximate(native, _self, args) {
  const result = native(...args);
  if (Number.isSafeInteger(result)) return result;
  return host.vary('the last digit of a Math function') ? result * (1 - 2 ** -50) : result;
}

/**
 * Engines compare different pairs, which shows if a comparator prints or contradicts itself.
 * @type {Interceptor}
 */
function sortEitherWay(native, list, [compare]) {
  const mirrored = typeof compare === 'function' && host.vary('the comparisons that sort makes');
  /** @type {(a: unknown, b: unknown) => number} */
  const mirror = (a, b) => -compare(b, a);
  return native.call(list, mirrored ? mirror : compare);
}

module.exports = { approximate, sortEitherWay };
