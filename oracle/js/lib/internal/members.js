'use strict';
// Properties whose value is worked out when a program first asks for it.

const host = require('./host');
const { unmodelled } = require('./unmodelled');

/**
 * @param {object} target
 * @param {string | symbol} name
 * @param {() => unknown} load
 * @param {boolean} [enumerable]
 */
function lazy(target, name, load, enumerable = true) {
  /** @type {(owner: object, value: unknown) => unknown} */
  const settle = (owner, value) => {
    Object.defineProperty(owner, name, { value, enumerable, writable: true, configurable: true });
    return value;
  };
  Object.defineProperty(target, name, {
    get: () => settle(target, load()),
    set(value) {
      settle(this, value);
    },
    enumerable,
    configurable: true,
  });
}

/**
 * A member that only some releases have. Asking late keeps a release at which the switch is not
 * known from doubling the search for programs that never use the member.
 * @param {object} target
 * @param {string} name
 * @param {string} switchName
 * @param {unknown} value
 */
function onlyWith(target, name, switchName, value) {
  lazy(target, name, () => (host.has(switchName) ? value : undefined), false);
}

/**
 * For an error whose wording the oracle cannot match: reading the message is undecided.
 * @template {Error} T
 * @param {T} error
 * @param {string} what
 */
function withUnknownMessage(error, what) {
  lazy(error, 'message', () => unmodelled(`the message of ${what}`), false);
  return error;
}

/**
 * @param {Function} Class
 * @param {string} value
 */
function setTag(Class, value = Class.name) {
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value, configurable: true });
}

module.exports = { lazy, onlyWith, setTag, withUnknownMessage };
