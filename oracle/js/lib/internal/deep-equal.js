'use strict';
// The comparison behind assert.deepEqual, assert.deepStrictEqual and util.isDeepStrictEqual.

const { bytesOf } = require('./buffer/encodings');
const host = require('./host');
const { opaqueKind } = require('./opaque');
const { enumerableKeys, types } = require('./types');
const { unmodelled } = require('./unmodelled');

/** @typedef {(a: any, b: any) => boolean} Equal */

/** @param {unknown} value */
const isComposite = (value) => typeof value === 'object' && value !== null;

/** @param {object} value */
const tagOf = (value) => Object.prototype.toString.call(value);

/** @type {Equal} */
// eslint-disable-next-line eqeqeq -- This is the definition of the loose assertions.
const looselyEqual = (a, b) => a == b || (Object.is(a, b) && host.has('assert_nan_equals_nan'));

/**
 * Whether the items can be paired off, in any order.
 * @type {(a: unknown[], b: unknown[], equal: Equal) => boolean}
 */
function sameItems(a, b, equal) {
  if (a.length !== b.length) return false;
  return a.every((item) => {
    const at = b.findIndex((other) => equal(item, other));
    return at >= 0 && b.splice(at, 1).length === 1;
  });
}

/**
 * Compares what two objects of one kind hold apart from their enumerable properties.
 * @type {(a: any, b: any, equal: Equal) => boolean}
 */
function sameContents(a, b, equal) {
  if (Array.isArray(a)) return a.length === b.length;
  if (types.isRegExp(a)) return `${a}` === `${b}` && a.lastIndex === b.lastIndex;
  /** @type {Equal} A key is first looked up as it is, which finds NaN on every release. */
  const sameKey = (x, y) => Object.is(x, y) || equal(x, y);
  if (types.isSet(a)) return sameItems([...a], [...b], sameKey);
  /** @type {Equal} */
  const sameEntry = (x, y) => sameKey(x[0], y[0]) && equal(x[1], y[1]);
  if (types.isMap(a)) return sameItems([...a], [...b], sameEntry);
  if (types.isAnyArrayBuffer(a)) return equal(new Uint8Array(a), new Uint8Array(b));
  if (types.isDataView(a)) return equal(bytesOf(a), bytesOf(b));
  if (types.isBoxedPrimitive(a)) return Object.is(a.valueOf(), b.valueOf());
  // Releases disagree on everything below that is unmodelled.
  if (types.isDate(a)) {
    return Number.isNaN(+a) && Number.isNaN(+b) ? unmodelled('comparing invalid dates') : +a === +b;
  }
  if (a instanceof Error) {
    if (a.name !== b.name || a.message !== b.message) return false;
    const alike = equal(a.cause, b.cause) && equal(Reflect.get(a, 'errors'), b.errors);
    return alike || unmodelled('comparing errors with different causes');
  }
  const plain = !opaqueKind(a) && (a[Symbol.toStringTag] === undefined || types.isTypedArray(a));
  return plain || unmodelled(`comparing two of ${tagOf(a)}`);
}

/** @type {(a: unknown, b: unknown, strict: boolean) => boolean} */
function isDeepEqual(first, second, strict) {
  /** @type {[unknown, unknown][]} */
  const path = [];
  const keysOf = strict ? enumerableKeys : Object.keys;
  /** @type {Equal} */
  const sameProperties = (a, b) => {
    const keys = keysOf(a);
    if (keys.length !== keysOf(b).length) return false;
    const { propertyIsEnumerable } = Object.prototype;
    return keys.every((key) => propertyIsEnumerable.call(b, key) && equal(a[key], b[key]));
  };
  /** @type {Equal} */
  const equal = (a, b) => {
    if (strict ? Object.is(a, b) : a === b) return true;
    if (!isComposite(a) || !isComposite(b)) {
      return !strict && !isComposite(a) && !isComposite(b) && looselyEqual(a, b);
    }
    if (tagOf(a) !== tagOf(b)) return false;
    if (!strict && types.isTypedArray(a) && Object.values(a).includes(NaN)) return false;
    if (strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    if (path.some(([x, y]) => x === a && y === b)) return true;
    path.push([a, b]);
    const result = sameContents(a, b, equal) && sameProperties(a, b);
    path.pop();
    return result;
  };
  return equal(first, second);
}

module.exports = { isDeepEqual, looselyEqual };
