'use strict';
// The structured clone algorithm, for structuredClone and for messages.

const host = require('../engine/host');
const { Date, RegExp } = require('../engine/intrinsics');
const library = require('../engine/library');
const { defineProperty, getOwnPropertyDescriptor, isSameClass } = require('../engine/natives');
const { unmodelled } = require('../engine/unmodelled');

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** @param {string} what */
function refuse(what) {
  throw new library.perContext.DOMException(`${what} could not be cloned.`, 'DataCloneError');
}

/**
 * A copy of the object that does not yet hold any member.
 * @type {(value: any, copy: (member: unknown) => any) => object}
 */
function emptyCopy(value, copy) {
  const types = library.require('internal/util/types');
  if (isSameClass(value, {})) return {};
  if (isSameClass(value, [])) return new Array(value.length);
  if (types.isSharedArrayBuffer(value)) return value;
  if (types.isArrayBuffer(value)) return value.slice(0);
  if (types.isArrayBufferView(value)) {
    const name = library.primordials.TypedArrayPrototypeGetSymbolToStringTag(value);
    const View = library.primordials[name ?? 'DataView'] ?? Reflect.get(globalThis, name);
    return new View(copy(value.buffer), value.byteOffset, name ? value.length : value.byteLength);
  }
  if (types.isDate(value)) return new Date(value);
  if (types.isRegExp(value)) return new RegExp(value);
  if (types.isBoxedPrimitive(value)) return Object(copy(value.valueOf()));
  if (types.isMap(value)) return new Map();
  if (types.isSet(value)) return new Set();
  if (types.isNativeError(value)) {
    const Class = ERRORS.find(({ name }) => name === value.name) ?? Error;
    const message = getOwnPropertyDescriptor(value, 'message');
    return new Class(message?.get ? value.message : message?.value);
  }
  if (types.isPromise(value) || types.isWeakMap(value) || types.isWeakSet(value))
    refuse(`#<${value.constructor.name}>`);
  return unmodelled(`cloning ${host.opaqueKind(value) ?? 'a proxy or an exotic object'}`);
}

/** @type {(value: any, result: any, copy: (member: unknown) => any) => void} */
function copyMembers(value, result, copy) {
  /** @type {(key: string, enumerable: boolean) => void} */
  function define(key, enumerable) {
    if (!getOwnPropertyDescriptor(value, key)) return;
    const descriptor = { value: copy(value[key]), enumerable, writable: true, configurable: true };
    defineProperty(result, key, descriptor);
  }
  if (result instanceof Map) {
    for (const [key, member] of new Map(value)) result.set(copy(key), copy(member));
  } else if (result instanceof Set) {
    for (const member of new Set(value)) result.add(copy(member));
  } else if (result instanceof Error) {
    if (typeof getOwnPropertyDescriptor(value, 'stack')?.value === 'string') define('stack', false);
    define('cause', false);
  } else if (isSameClass(result, {}) || isSameClass(result, [])) {
    for (const key of Object.keys(value)) define(key, true);
  }
}

/**
 * @param {unknown} root
 * @param {symbol} mark The key by which Node marks the objects that it clones in its own way.
 * @param {Map<object, object>} copies Those that have been made, or transferred.
 */
function clone(root, mark, copies) {
  /** @type {(value: any) => any} */
  function copy(value) {
    if (typeof value === 'symbol' || typeof value === 'function') refuse(String(value));
    if (Object(value) !== value) return value;
    if (copies.has(value)) return copies.get(value);
    const result = emptyCopy(value, copy);
    if (value[mark] !== undefined) unmodelled("cloning one of Node's own objects");
    copies.set(value, result);
    copyMembers(value, result, copy);
    return result;
  }
  return copy(root);
}

module.exports = { clone };
