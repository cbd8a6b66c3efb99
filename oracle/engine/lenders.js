'use strict';
// Takes members away from the program, though Node's library and the oracle may go on using them.
// They move to a lender: a prototype that has them for those alone, and that is never shown.

const natives = require('./natives');

const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, intercept } = natives;

/**
 * The members that each lender has.
 * @type {Map<unknown, object>}
 */
const lenders = new Map();

/** @type {(owner: object, keys: string | symbol) => void} */
function withdraw(owner, keys) {
  const prototype = getPrototypeOf(owner);
  let members = lenders.get(prototype);
  if (!members) {
    const lender = natives.newLender((members = {}), prototype);
    lenders.set(lender, members);
    Object.setPrototypeOf(owner, lender);
  }
  for (const key of typeof keys === 'string' ? keys.split(' ') : [keys]) {
    const found = getOwnPropertyDescriptor(owner, key);
    if (found && Reflect.deleteProperty(owner, key)) defineProperty(members, key, found);
  }
}

/** @type {import('./natives').Interceptor} */
function skipLender(native, self, args) {
  const prototype = apply(native, self, args);
  return lenders.has(prototype) ? getPrototypeOf(prototype) : prototype;
}

intercept(Object, 'getPrototypeOf', skipLender);
intercept(Reflect, 'getPrototypeOf', skipLender);
const { get } = /** @type {any} */ (getOwnPropertyDescriptor(Object.prototype, '__proto__'));
defineProperty(Object.prototype, '__proto__', {
  get: /** @type {any} */ (natives.intercepted(skipLender, get)),
});

module.exports = { withdraw };
