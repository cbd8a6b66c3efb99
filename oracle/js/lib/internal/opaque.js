'use strict';
// Objects that stand for one of Node's, without its private fields. The oracle cannot print them.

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
 * @returns {string | undefined} What the object stands for, if it is opaque.
 */
function opaqueKind(value) {
  while (value !== null && !opaque.has(value)) value = Object.getPrototypeOf(value);
  return value === null ? undefined : opaque.get(value);
}

/**
 * The target of each proxy that the program made. Node prints it without running a trap.
 * @type {WeakMap<object, object>}
 */
const proxyTargets = new WeakMap();

module.exports = { markOpaque, opaqueKind, proxyTargets };
