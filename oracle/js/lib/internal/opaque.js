'use strict';
// Objects that stand for one of Node's, without its private fields. The oracle cannot print them.

const { getPrototypeOf } = require('../engine/natives');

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

/**
 * The target of each proxy that the program made. Node prints it without running a trap.
 * @type {WeakMap<object, object>}
 */
const proxyTargets = new WeakMap();

module.exports = { markOpaque, opaqueKind, proxyTargets };
