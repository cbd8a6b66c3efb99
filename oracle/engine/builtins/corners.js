'use strict';
// Rare uses of built-ins in which V8 has more than QuickJS, or departs from ECMA-262.

const host = require('../host');
const { lacks, unmodelled } = require('../unmodelled');
const { apply, construct, getOwnPropertyDescriptor, getPrototypeOf, isProxy, isSameClass } =
  require('../natives');
const { TypedArray } = require('../intrinsics');
const { dispute } = require('../syntax/rewrite');

/** @typedef {import('../natives').Interceptor} Interceptor */

/** The engines check a length at different points, if a conversion changes it on the way. */
const CHANGING_LENGTH = 'buffers that change their length';

/** @type {(Native: Function, args: any[], target: Function) => object} */
function newBuffer(Native, args, target) {
  if (!host.has('v8_11_builtins')) return construct(Native, [args[0]], target);
  dispute(CHANGING_LENGTH);
  return construct(Native, args, target);
}

/** @type {Interceptor} */
function transfer(native, self, args) {
  dispute(CHANGING_LENGTH);
  return apply(native, self, args);
}

/**
 * For an argument of concat that is no array. V8 does not visit the elements of one this long.
 * @param {object} value
 */
function checkSpreadable(value) {
  while (isProxy(value)) value = host.proxyParts(value)[0] ?? {};
  const length = getOwnPropertyDescriptor(value, 'length')?.value;
  if (typeof length === 'number' && length >= 2 ** 32)
    unmodelled('concatenating an object that is longer than any array');
}

/**
 * V8 gives a reviver a third argument, with the source of each value.
 * @param {Function} reviver
 */
function withContext(reviver) {
  /** @type {(this: unknown, key: string, value: unknown) => unknown} */
  return function (key, value) {
    const context = host.makeOpaque({}, 'the context of a JSON reviver');
    if (Object(value) !== value) lacks(context, 'a JSON reviver\'s context', 'source');
    return apply(reviver, this, [key, value, context]);
  };
}

const PATTERN = /(?:)/;

/**
 * Older releases ask a pattern for its flags one by one, and trust what its `exec` returns.
 * @type {Interceptor}
 */
function usePattern(native, self, args) {
  const isOrdinary = isSameClass(self, PATTERN) && getPrototypeOf(self) === getPrototypeOf(PATTERN);
  if (!isOrdinary || Reflect.ownKeys(self).length > 1) dispute('a regular expression with its own members');
  return apply(native, self, args);
}

/**
 * Older releases leave the iterator open if they refuse the argument.
 * @type {Interceptor}
 */
function helpIterator(native, self, args) {
  const isCount = native.name === 'drop' || native.name === 'take';
  const type = typeof args[0];
  const isValid = isCount ? type === 'number' && args[0] >= 0 : type === 'function';
  if (!isValid) dispute('a bad argument to a method of iterators');
  return apply(native, self, args);
}

/**
 * Older releases convert the elements of an array without copying it first.
 * @type {Interceptor}
 */
function typedArrayFrom(native, self, args) {
  for (let i = 0; isSameClass(args[0], args) && i < args[0].length; i++) {
    const value = getOwnPropertyDescriptor(args[0], i)?.value;
    if (Object(value) === value) dispute('objects as the elements of a typed array');
  }
  return apply(native, self, args);
}

/**
 * Reflect.construct. Older releases read the prototype for a typed array before its length.
 * @type {Interceptor}
 */
function constructFor(native, self, args) {
  try {
    return apply(native, self, args);
  } catch (error) {
    const isTyped = isSameClass(args[0], Int8Array) && getPrototypeOf(args[0]) === TypedArray;
    if (isTyped) dispute('which error the making of a typed array meets first');
    throw error;
  }
}

module.exports = {
  checkSpreadable,
  constructFor,
  helpIterator,
  newBuffer,
  transfer,
  typedArrayFrom,
  usePattern,
  withContext,
};
