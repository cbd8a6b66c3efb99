'use strict';
// Takes away the built-ins that QuickJS has and the release does not.

const host = require('../host');
const { TypedArray } = require('../intrinsics');

/** @type {any} */
const global = globalThis;
const { Iterator } = global;

/** @type {(owner: object, names: string) => void} */
function remove(owner, names) {
  for (const name of names.split(' ')) Reflect.deleteProperty(owner, name);
}

/** Each switch names what older releases lack. early-releases.js has those before Node 18. */
const removers = {
  v8_11_builtins() {
    remove(Array.prototype, 'toReversed toSorted toSpliced with');
    remove(TypedArray.prototype, 'toReversed toSorted with');
    remove(String.prototype, 'isWellFormed toWellFormed');
    remove(RegExp.prototype, 'unicodeSets');
    remove(ArrayBuffer.prototype, 'maxByteLength resizable resize');
    remove(SharedArrayBuffer.prototype, 'maxByteLength growable grow');
  },
  v8_11_8_builtins() {
    remove(Object, 'groupBy');
    remove(Map, 'groupBy');
    remove(ArrayBuffer.prototype, 'detached transfer transferToFixedLength');
  },
  v8_12_builtins() {
    remove(Array, 'fromAsync');
    remove(Promise, 'withResolvers');
    remove(Set.prototype, 'difference intersection symmetricDifference union');
    remove(Set.prototype, 'isDisjointFrom isSubsetOf isSupersetOf');
    remove(Iterator.prototype, 'drop every filter find flatMap forEach map reduce some take');
    remove(Iterator.prototype, 'toArray constructor');
    delete Iterator.prototype[Symbol.toStringTag];
    remove(global, 'Iterator');
  },
  promise_try: () => remove(Promise, 'try'),
  v8_13_builtins() {
    remove(Error, 'isError');
    remove(RegExp, 'escape');
    remove(Math, 'f16round');
    remove(Atomics, 'pause');
    remove(DataView.prototype, 'getFloat16 setFloat16');
    remove(global, 'Float16Array');
  },
  v8_14_builtins() {
    remove(Map.prototype, 'getOrInsert getOrInsertComputed');
    remove(WeakMap.prototype, 'getOrInsert getOrInsertComputed');
    remove(Iterator, 'concat');
  },
};

remove(global, 'InternalError');
remove(Function.prototype, 'fileName lineNumber columnNumber');
remove(Set, 'groupBy');
remove(Math, 'sumPrecise');
for (const [name, remover] of Object.entries(removers)) if (!host.has(name)) remover();
if (!host.has('node_18_builtins')) require('./early-releases');
