'use strict';
// Node's library keeps its own copies of the language's built-ins, and the oracle's files do not.
// Once the program has replaced one the run goes on, but may go astray, so nothing is forbidden.

const host = require('./host');
const intrinsics = require('./intrinsics');
const { findUnlike, watchMethods } = require('./natives');

/** Those of Math's methods that the oracle calls. A program may replace `random`. */
const { abs, ceil, clz32, floor, max, min, round, sign, sqrt, trunc } = Math;
const ofMath = { abs, ceil, clz32, floor, max, min, round, sign, sqrt, trunc };

/**
 * The objects whose methods the oracle calls, and the prototypes of primitives, which releases
 * consult at different points. Every object sees what is added to the first.
 */
const owners = {
  'Object.prototype': Object.prototype,
  'Array.prototype': Array.prototype,
  'ArrayBuffer.prototype': ArrayBuffer.prototype,
  'BigInt.prototype': BigInt.prototype,
  'Boolean.prototype': Boolean.prototype,
  'DataView.prototype': DataView.prototype,
  'Date.prototype': intrinsics.Date.prototype,
  'Error.prototype': Error.prototype,
  'Function.prototype': Function.prototype,
  'Map.prototype': Map.prototype,
  'Number.prototype': Number.prototype,
  'Promise.prototype': Promise.prototype,
  'RegExp.prototype': RegExp.prototype,
  'Set.prototype': Set.prototype,
  'String.prototype': String.prototype,
  'Symbol.prototype': Symbol.prototype,
  'TypedArray.prototype': intrinsics.TypedArray.prototype,
  'WeakMap.prototype': WeakMap.prototype,
  'WeakSet.prototype': WeakSet.prototype,
  'ArrayIterator.prototype': Object.getPrototypeOf([].values()),
  'MapIterator.prototype': Object.getPrototypeOf(new Map().values()),
  'SetIterator.prototype': Object.getPrototypeOf(new Set().values()),
  Array,
  ArrayBuffer,
  BigInt,
  JSON,
  Number,
  Object,
  Promise,
  Reflect,
  Symbol,
};
const OWNER_NAMES = Object.keys(owners);

/** @type {ReturnType<typeof watchMethods> | undefined} */
let findReplaced;

/** For whatever is about to rely on the built-ins. It calls no method, as any may be replaced. */
function compareWithOriginals() {
  if (findReplaced === undefined) return;
  const found = findReplaced();
  const ofOwner = found && `${OWNER_NAMES[found.index]}.${found.key ?? '<deleted>'}`;
  const method = findUnlike(Math, ofMath);
  if (!ofOwner && !method) return;
  host.doubt(`replacing ${ofOwner ?? `Math.${method}`} is not modelled`);
  findReplaced = undefined;
}

/**
 * Takes the built-ins for the originals, as they are after a change of the oracle's own.
 * @param {() => unknown} change
 */
function patch(change) {
  compareWithOriginals();
  change();
  findReplaced = watchMethods(Object.values(owners));
}

module.exports = { compareWithOriginals, patch };
