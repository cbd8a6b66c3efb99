'use strict';
// Node's own code calls some of the functions that a program can replace, and the oracle's calls
// others. So to replace one is undecided. Only those that a source seems to assign are watched.

const { unmodelled } = require('./unmodelled');

const ASSIGNMENT = /\b([A-Z]\w{0,30}|events|process|fs)(\.prototype)?(?:\.(\w+))?\s*=(?![=>])/g;

const ofLanguage = /^(Promise|Array|Object|Function|Map|Set|WeakMap|String|JSON|Reflect)$/;

/** @type {Record<string, () => any>} */
const ofNode = {
  process: () => require('./process'),
  fs: () => require('../node/fs'),
  Readable: () => require('../node/stream').Readable,
  Writable: () => require('../node/stream').Writable,
  Duplex: () => require('../node/stream').Duplex,
  Transform: () => require('../node/stream').Transform,
  Socket: () => require('../node/net').Socket,
  Server: () => require('../node/net').Server,
};

/**
 * @param {string} owner
 * @returns {any}
 */
function named(owner) {
  if (ofLanguage.test(owner)) return Reflect.get(globalThis, owner);
  return Object.hasOwn(ofNode, owner) ? ofNode[owner]() : undefined;
}

/**
 * @param {any} target
 * @param {string} name
 * @param {string} label
 */
function watch(target, name, label) {
  const value = target[name];
  Object.defineProperty(target, name, {
    get: () => value,
    set(own) {
      if (this === target) unmodelled(`replacing ${label}`);
      const plain = { writable: true, enumerable: true, configurable: true };
      Object.defineProperty(this, name, { value: own, ...plain });
    },
    configurable: true,
  });
}

/**
 * @param {string} owner
 * @param {string} member
 */
function watchStatic(owner, member) {
  if (owner === 'process' && !/^(nextTick|emit|emitWarning|exit)$/.test(member)) return;
  const target = named(owner);
  if (typeof target?.[member] === 'function') watch(target, member, `${owner}.${member}`);
}

/**
 * @param {string} owner EventEmitter goes by many names, so any unknown one is taken for it.
 * @param {string} member
 */
function watchMethod(owner, member) {
  const target = (named(owner) ?? require('../node/events')).prototype;
  if (!target || member === 'constructor' || target.__lookupGetter__(member)) return;
  if (typeof target[member] === 'function') watch(target, member, `${owner}.prototype.${member}`);
}

/** @param {string} source */
function watchForPatches(source) {
  for (const [, owner, prototype, member] of source.matchAll(ASSIGNMENT)) {
    if (member) (prototype ? watchMethod : watchStatic)(owner, member);
    else if (!prototype && ofLanguage.test(owner)) watch(globalThis, owner, owner);
  }
}

module.exports = { watchForPatches };
