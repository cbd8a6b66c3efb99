'use strict';
// Objects that stand for one of Node's, without its private fields. The oracle cannot print them.

const { getPrototypeOf } = require('../engine/natives');
const { unmodelled } = require('./unmodelled');

/** @type {WeakMap<object, string>} */
const opaque = new WeakMap();

/**
 * @param {object} target An object, or the prototype of a class of them.
 * @param {string} what How a message names it, such as 'a socket'.
 */
function markOpaque(target, what) {
  opaque.set(target, what);
}

/**
 * @param {object | null} value
 * @returns {string | undefined} What the object stands for, if it is opaque. No trap of the
 *   program's runs.
 */
function opaqueKind(value) {
  for (; value !== null; value = getPrototypeOf(value)) {
    value = proxyTargets.get(value) ?? value;
    if (opaque.has(value)) return opaque.get(value);
  }
  return undefined;
}

/** @param {object | null} value One whose keys the program is about to see. */
function refuseOpaque(value) {
  const kind = opaqueKind(value);
  if (kind) unmodelled(`listing the keys of ${kind}`);
}

/**
 * The target of each proxy that the program made. Node prints it without running a trap.
 * @type {WeakMap<object, object>}
 */
const proxyTargets = new WeakMap();

module.exports = { markOpaque, opaqueKind, proxyTargets, refuseOpaque };
