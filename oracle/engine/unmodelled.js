'use strict';
// Makes the parts of an API that the oracle lacks undecided, rather than undefined.

const host = require('./host');
const { disguisedProxy, ownKeys } = require('./natives');

/**
 * Ends the run as undecided.
 * @param {string} what
 * @returns {never}
 */
function unmodelled(what) {
  return host.undecided(`${what} is not modelled`);
}

/**
 * The run goes on as QuickJS has it, and none of its outputs is forbidden.
 * @param {string} what
 */
const dispute = (what) => host.doubt(`V8 and the oracle's engine differ on ${what}`);

/**
 * Splitting at a pattern would make QuickJS compile it anew, and this runs at every start.
 * @param {string} text
 */
const wordsOf = (text) => text.replaceAll('\n', ' ').split(' ').filter(Boolean);

/**
 * Declares members that Node has on `target` and the oracle does not.
 * @param {object} target
 * @param {string} owner What users call the target, such as 'net.Socket'.
 * @param {string} names Separated by white space.
 */
function lacks(target, owner, names) {
  for (const name of wordsOf(names)) {
    const stop = () => unmodelled(`${owner}.${name}`);
    Object.defineProperty(target, name, { get: stop, set: stop, configurable: true });
  }
}

// Names that the language and common interoperability code probe on any object.
const probed = new Set(['then', 'default', '__esModule', 'toJSON', 'inspect']);

/**
 * Makes every member that `target` does not define undecided. Meant for the exports of a module.
 * @template {object} T
 * @param {T} target
 * @param {string} owner
 * @returns {T}
 */
function onlyThese(target, owner) {
  /** @type {ProxyHandler<object>} */
  const handler = {
    get(base, key, receiver) {
      // A class may inherit from the target, and have members of its own to look for.
      if (receiver === target && isMissing(base, key)) unmodelled(`${owner}.${String(key)}`);
      return Reflect.get(base, key, receiver);
    },
    has(base, key) {
      if (isMissing(base, key)) unmodelled(`${owner}.${String(key)}`);
      return key in base;
    },
  };
  host.makeOpaque(target, owner);
  const base = Object.create(Object.getPrototypeOf(target));
  return Object.setPrototypeOf(target, new Proxy(base, handler));
}

/**
 * The same for a function, which cannot be made opaque. To change a member is undecided too.
 * @param {Function} target
 * @param {string} owner
 */
function onlyTheseStatics(target, owner) {
  /** @type {(trap: Function) => (base: object, key: string | symbol) => any} */
  const ifKnown = (trap) => (base, key) =>
    isMissing(base, key) ? unmodelled(`${owner}.${String(key)}`) : trap(base, key);
  const change = () => unmodelled(`changing a member of ${owner}`);
  return disguisedProxy(target, {
    get: ifKnown(Reflect.get),
    has: ifKnown(Reflect.has),
    getOwnPropertyDescriptor: ifKnown(Reflect.getOwnPropertyDescriptor),
    ownKeys: () => (host.isOracleCall() ? ownKeys(target) : unmodelled(`listing ${owner}`)),
    defineProperty: change,
    deleteProperty: change,
    set: change,
  });
}

/**
 * @param {object} base
 * @param {string | symbol} key
 */
function isMissing(base, key) {
  return typeof key === 'string' && !(key in base) && !probed.has(key);
}

/**
 * Ends the run as undecided on a release where the switch is off.
 * @param {string} switchName
 * @param {string} what
 */
function requireSwitch(switchName, what) {
  if (!host.has(switchName)) host.undecided(`${what} is not modelled for this Node release`);
}

module.exports = {
  dispute,
  lacks,
  onlyThese,
  onlyTheseStatics,
  requireSwitch,
  unmodelled,
  wordsOf,
};
