'use strict';
// The structured clone algorithm, for structuredClone and for messages.

const { opaqueKind, proxyTargets } = require('DELETED/internal/opaque');
const { isObject, typedArrayName, types } = require('DELETED/internal/types');
const { unmodelled } = require('../engine/unmodelled');

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const UNCLONABLE = [types.isPromise, types.isWeakMap, types.isWeakSet];

/** @param {string} message */
const cloneError = (message) => require('DELETED/internal/dom-exception').exception(message, 'DataCloneError');

/** @param {any} value */
function refuseIfUnclonable(value) {
  if (typeof value === 'symbol' || typeof value === 'function') {
    throw cloneError(`${String(value)} could not be cloned.`);
  }
  if (!isObject(value)) return;
  if (proxyTargets.has(value)) unmodelled('cloning a proxy');
  if (UNCLONABLE.some((test) => test(value))) {
    throw cloneError(`#<${value.constructor.name}> could not be cloned.`);
  }
}

/**
 * A copy of the value that does not yet hold any member.
 * @param {any} value
 * @param {(member: unknown) => any} copy
 */
function emptyCopy(value, copy) {
  if (Array.isArray(value)) return new Array(value.length);
  if (types.isSharedArrayBuffer(value)) return value;
  if (types.isArrayBuffer(value)) return value.slice(0);
  if (ArrayBuffer.isView(value)) {
    const View = Reflect.get(globalThis, typedArrayName(value) ?? 'DataView');
    return new View(
      copy(value.buffer),
      value.byteOffset,
      Reflect.get(value, 'length') ?? value.byteLength,
    );
  }
  if (types.isDate(value)) return new Date(value.getTime());
  if (types.isRegExp(value)) return new RegExp(value.source, value.flags);
  if (types.isBoxedPrimitive(value)) return Object(copy(value.valueOf()));
  if (types.isMap(value)) return new Map();
  if (types.isSet(value)) return new Set();
  if (types.isNativeError(value)) {
    const Class = ERRORS.find(({ name }) => name === value.name) ?? Error;
    return new Class(Object.getOwnPropertyDescriptor(value, 'message')?.value);
  }
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  const kind = opaqueKind(value) ?? (tag === 'Object' ? undefined : `a ${tag}`);
  return kind === undefined ? {} : unmodelled(`cloning ${kind}`);
}

/**
 * @param {any} value
 * @param {any} result
 * @param {(member: unknown) => any} copy
 */
function copyMembers(value, result, copy) {
  /** @type {(key: string, enumerable: boolean) => void} */
  const define = (key, enumerable) => {
    const descriptor = { value: copy(value[key]), enumerable, writable: true, configurable: true };
    Object.defineProperty(result, key, descriptor);
  };
  if (types.isMap(result)) {
    for (const [key, member] of value) result.set(copy(key), copy(member));
  } else if (types.isSet(result)) {
    for (const member of value) result.add(copy(member));
  } else if (types.isNativeError(result)) {
    if (Object.hasOwn(value, 'cause')) define('cause', false);
  } else if (Array.isArray(result) || Object.getPrototypeOf(result) === Object.prototype) {
    for (const key of Object.keys(value)) define(key, true);
  }
}

/**
 * @param {unknown} root
 * @param {Map<unknown, unknown>} [copies] Objects that already have a counterpart, such as a port
 *   that is being transferred.
 */
function clone(root, copies = new Map()) {
  /** @type {(value: unknown) => any} */
  const copy = (value) => {
    if (copies.has(value)) return copies.get(value);
    refuseIfUnclonable(value);
    if (!isObject(value)) return value;
    const result = emptyCopy(value, copy);
    copies.set(value, result);
    copyMembers(value, result, copy);
    return result;
  };
  return copy(root);
}

/**
 * @param {unknown} value
 * @param {{ transfer?: unknown[] }} [options]
 */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) unmodelled('structuredClone with no argument');
  if (options?.transfer?.length) unmodelled('structuredClone with a transfer list');
  return clone(value);
}

module.exports = { clone, cloneError, structuredClone };
