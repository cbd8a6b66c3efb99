'use strict';
// What the code from transform.js calls.

const { withUnknownMessage } = require('../members');
const { unmodelled } = require('../unmodelled');
const { delegate, pause, start } = require('./async-generator');
const { Loop, checkResult, wrap } = require('./async-iteration');
const { set, toObject } = require('../natives');
const { dispute } = require('../syntax/rewrite');

/**
 * The key in `super[key]`, which V8 converts twice or at another time.
 * @param {unknown} key
 */
function checkKey(key) {
  if (toObject(key) === key) dispute('an object as a key of `super`');
  return key;
}

/** @type {(object: any, key: any) => { value: unknown }} */
const referenceTo = (object, key) => ({
  get value() {
    return object[key];
  },
  set value(value) {
    // Whether the failure throws depends on the strictness of the program's code.
    if (!set(toObject(object), key, value, object)) dispute('an update that fails');
  },
});

/**
 * In `object[key] += 1`, V8 converts the key to read and again to write, and QuickJS only once.
 * So the target becomes `element(object, key)[helper.key]`, which does the same.
 * @type {(object: unknown, key: unknown) => unknown}
 */
function element(object, key) {
  const isPrimitive = typeof key !== 'object' && typeof key !== 'function';
  helper.key = isPrimitive ? key : 'value';
  return isPrimitive ? object : referenceTo(object, key);
}

/** Follows the call in `f() = 1`. */
function assignToCall() {
  throw withUnknownMessage(new ReferenceError(), 'an assignment to a call');
}

const helper = {
  assignToCall,
  checkKey,
  checkResult,
  delegate,
  element,
  /** @type {unknown} */
  key: undefined,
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

module.exports = helper;
