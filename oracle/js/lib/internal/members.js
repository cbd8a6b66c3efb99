'use strict';
// Properties whose value is worked out when a program first asks for it, or depends on the release.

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
 * Takes from a module or a class what the release lacks, as listed in newer-members.js. Only a
 * program that loads the module or the class comes to depend on its switches.
 * @template {object} T
 * @param {T} target
 * @param {string} owner Its name in that list.
 */
function fitToRelease(target, owner) {
  if (!host.has('has_newer_members')) require('./newer-members').withdraw(target, owner);
  return target;
}

/**
 * Ends the run as undecided on a release where the switch is off.
 * @param {string} switchName
 * @param {string} what
 */
function requireSwitch(switchName, what) {
  if (!host.has(switchName)) host.undecided(`${what} is not modelled for this Node release`);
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

module.exports = { fitToRelease, lazy, requireSwitch, setTag, withUnknownMessage };
