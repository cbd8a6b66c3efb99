'use strict';
// What kind of built-in object a value is. The usual test, calling a method and catching the
// TypeError, would count as an engine error that the program saw, so these go by prototype and tag.

const host = require('./host');

/** @typedef {(value: any) => boolean} Test */

const TypedArray = Object.getPrototypeOf(Uint8Array);
const typedArrayTag = Object.getOwnPropertyDescriptor(
  TypedArray.prototype,
  Symbol.toStringTag,
)?.get;

/** @param {unknown} value */
const isObject = (value) => Object(value) === value;

/** @type {(tag: string) => Test} */
const tagged = (tag) => (value) =>
  isObject(value) && Object.prototype.toString.call(value) === `[object ${tag}]`;

/** @type {(Class: Function) => Test} */
const instance = (Class) => (value) => value instanceof Class;

/** @type {(...tests: Test[]) => Test} */
const anyOf =
  (...tests) =>
  (value) =>
    tests.some((test) => test(value));

/**
 * @param {unknown} value
 * @returns {string | undefined} Such as 'Uint8Array'.
 */
const typedArrayName = (value) => typedArrayTag?.call(value);

/** @type {Record<string, Test>} */
const types = {
  isArgumentsObject: tagged('Arguments'),
  isArrayBuffer: instance(ArrayBuffer),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: anyOf(tagged('AsyncFunction'), tagged('AsyncGeneratorFunction')),
  isBigIntObject: instance(BigInt),
  isBooleanObject: tagged('Boolean'),
  isDataView: instance(DataView),
  isDate: tagged('Date'),
  isGeneratorFunction: anyOf(tagged('GeneratorFunction'), tagged('AsyncGeneratorFunction')),
  isGeneratorObject: anyOf(tagged('Generator'), tagged('AsyncGenerator')),
  isMap: instance(Map),
  isMapIterator: tagged('Map Iterator'),
  isModuleNamespaceObject: tagged('Module'),
  isNativeError: tagged('Error'),
  isNumberObject: tagged('Number'),
  isPromise: (value) => isObject(value) && host.promiseState(value) !== undefined,
  isRegExp: tagged('RegExp'),
  isSet: instance(Set),
  isSetIterator: tagged('Set Iterator'),
  isSharedArrayBuffer: tagged('SharedArrayBuffer'),
  isStringObject: tagged('String'),
  isSymbolObject: instance(Symbol),
  isTypedArray: (value) => typedArrayName(value) !== undefined,
  isWeakMap: instance(WeakMap),
  isWeakSet: instance(WeakSet),
};

types.isAnyArrayBuffer = anyOf(types.isArrayBuffer, types.isSharedArrayBuffer);
types.isBoxedPrimitive = anyOf(
  ...['BigInt', 'Boolean', 'Number', 'String', 'Symbol'].map((name) => types[`is${name}Object`]),
);

const ELEMENTS = 'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64';
for (const element of `${ELEMENTS} BigInt64 BigUint64`.split(' ')) {
  types[`is${element}Array`] = (value) => typedArrayName(value) === `${element}Array`;
}

/**
 * The keys that spreading copies: strings, then symbols.
 * @param {object} value
 */
function enumerableKeys(value) {
  const symbols = Object.getOwnPropertySymbols(value);
  const shown = symbols.filter((key) => Object.prototype.propertyIsEnumerable.call(value, key));
  return [...Object.keys(value), ...shown];
}

module.exports = { enumerableKeys, isObject, typedArrayName, types };
