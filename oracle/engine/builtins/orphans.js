'use strict';
// Keeps track of the instances of a class whose prototype the program has taken away. V8 still
// knows their class, and `inspect` names it.

const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = require('../natives');
const { intercept, intercepted, isProxy, toObject } = require('../natives');

const orphans = new WeakSet();
const add = WeakSet.prototype.add.bind(orphans);
const PLAIN = Object.prototype;

/** @type {import('../natives').Interceptor} */
function notice(native, self, args) {
  const isSetter = native.length === 1;
  const target = isSetter ? self : args[0];
  const parent = toObject(target) === target && !isProxy(target) ? getPrototypeOf(target) : null;
  const isGone = args[isSetter ? 0 : 1] === null || args[isSetter ? 0 : 1] === PLAIN;
  if (isGone && parent && parent !== PLAIN) add(target);
  return apply(native, self, args);
}

function watchPrototypes() {
  intercept(Object, 'setPrototypeOf', notice);
  intercept(Reflect, 'setPrototypeOf', notice);
  const { set } = /** @type {any} */ (getOwnPropertyDescriptor(PLAIN, '__proto__'));
  defineProperty(PLAIN, '__proto__', { set: /** @type {any} */ (intercepted(notice, set)) });
}

module.exports = { hasLostPrototype: WeakSet.prototype.has.bind(orphans), watchPrototypes };
