'use strict';
// util.types. QuickJS gives each kind of object a class, as V8 does.

const { classOf, opaqueKind, proxyParts } = require('../engine/host');
const { Date } = require('../engine/intrinsics');
const { isProxy } = require('../engine/natives');

/** @param {unknown[]} examples */
function like(...examples) {
  const [first, second = first] = examples.map(classOf);
  return (/** @type {unknown} */ value) => classOf(value) === first || classOf(value) === second;
}

/** QuickJS numbers these classes in a row, and has no example of some to give. */
const DATE = classOf(new Date(0));
const [ARGUMENTS, MAPPED_ARGUMENTS, NAMESPACE] = [DATE - 2, DATE - 1, DATE + 1];

const isAnyProxy = like(new Proxy({}, {}));

/** @param {any} value See core/modules/builtin-import.js. */
const isGuardedNamespace = (value) =>
  isAnyProxy(value) && !isProxy(value) && !!opaqueKind(proxyParts(value)[0])?.startsWith('node:');

const boxes = [0n, false, 0, '', Symbol()].map((value) => like(Object(value)));
const [isBigIntObject, isBooleanObject, isNumberObject, isStringObject, isSymbolObject] = boxes;
const asyncGenerator = async function* () {};

/** @type {Record<string, (value: unknown) => boolean>} */
module.exports = {
  ...{ isBigIntObject, isBooleanObject, isNumberObject, isStringObject, isSymbolObject, isProxy },
  isAnyArrayBuffer: like(new ArrayBuffer(0), new SharedArrayBuffer(0)),
  isArgumentsObject: (value) => classOf(value) === ARGUMENTS || classOf(value) === MAPPED_ARGUMENTS,
  isArrayBuffer: like(new ArrayBuffer(0)),
  isAsyncFunction: like(async () => {}, asyncGenerator),
  isBoxedPrimitive: (value) => boxes.some((isBox) => isBox(value)),
  isDataView: like(new DataView(new ArrayBuffer(0))),
  isDate: like(new Date(0)),
  isExternal: () => false,
  isGeneratorFunction: like(function* () {}, asyncGenerator),
  isGeneratorObject: like((function* () {})(), asyncGenerator()),
  isMap: like(new Map()),
  isMapIterator: like(new Map().keys()),
  isModuleNamespaceObject: (value) => classOf(value) === NAMESPACE || isGuardedNamespace(value),
  isNativeError: like(new Error()),
  isPromise: like(Promise.resolve()),
  isRegExp: like(/./),
  isSet: like(new Set()),
  isSetIterator: like(new Set().keys()),
  isSharedArrayBuffer: like(new SharedArrayBuffer(0)),
  isWeakMap: like(new WeakMap()),
  isWeakSet: like(new WeakSet()),
};
