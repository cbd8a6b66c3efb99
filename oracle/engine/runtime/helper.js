'use strict';
// What the code from transform.js calls.

const { toObject } = require('../natives');
const { dispute, unmodelled } = require('../unmodelled');
const { delegate, pause, start } = require('./async-generator');
const { Loop, checkResult, wrap } = require('./async-iteration');

/**
 * The key in `super[key]`, which V8 converts twice or at another time.
 * @param {unknown} key
 */
function checkKey(key) {
  if (toObject(key) === key) dispute('an object as a key of `super`');
  return key;
}

module.exports = {
  checkKey,
  checkResult,
  delegate,
  loop: (/** @type {unknown} */ iterable) => new Loop(iterable),
  /** @param {(key: string | symbol) => unknown} read Evaluates `super[key]` in the real method. */
  parent: (read) => new Proxy({}, { get: (_, key) => read(key) }),
  pause,
  resources: () => new (require('./disposal').Resources)(),
  same: (/** @type {unknown} */ value) => value,
  start,
  unmodelled,
  wrap,
};
