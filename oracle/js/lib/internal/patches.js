'use strict';
// Node's own code calls some of the functions that a program can replace, and the oracle's calls
// others. So to replace one of Node's is undecided. Of the language's, Node mostly keeps its own
// copies: the run goes on, but the oracle's library may now go astray, so nothing is forbidden.
//
// The language's functions are compared with the originals whenever the program prints, and when it
// ends. That misses one that has been put back by then, so whatever a source seems to assign also
// gets a setter.

const { intrinsics } = require('../engine/builtins');
const { defineProperty, findUnlike, watchMethods } = require('../engine/natives');
const { contains, matchAtWord } = require('../engine/scan');
const host = require('./host');
const { unmodelled } = require('./unmodelled');

/** What an assignment's target may end in: an owner, its prototype, and a member. */
const TARGET = /\b([A-Z]\w{0,30}|events|process|fs)(\.prototype)?(?:\.(\w+))?$/;

/** At an equals sign: whether such a target may stand before it, and the whole dotted name. */
const MAY_ASSIGN = /(?==[^=>]|=$)(?<=(?:[A-Z]\w{0,30}|events|process|fs)(?:\.\w+){0,2}\s*)/y;
const DOTTED_NAME = /(?<=([\w.]*)\s*)/y;

/** @type {any} */
const global = globalThis;

/** @type {Record<string, any>} */
const ofLanguage = {
  __proto__: null,
  ...{ Promise, Array, Object, Function, Map, Set, WeakMap, String, Symbol, JSON, Reflect },
  ...{ Math, Number },
};

/** Those of Math's methods that the library calls. A program may replace `random`. */
const { abs, ceil, clz32, floor, max, min, round, sign, sqrt, trunc } = Math;
const ofMath = { abs, ceil, clz32, floor, max, min, round, sign, sqrt, trunc };

/**
 * The objects whose methods the library calls, and the prototypes of primitives, which releases
 * consult at different points. Every object sees what is added to the first.
 */
const owners = {
  'Object.prototype': Object.prototype,
  'Array.prototype': Array.prototype,
  'ArrayBuffer.prototype': ArrayBuffer.prototype,
  'BigInt.prototype': BigInt.prototype,
  'Boolean.prototype': Boolean.prototype,
  'DataView.prototype': DataView.prototype,
  'Date.prototype': intrinsics.Date.prototype,
  'Error.prototype': Error.prototype,
  'Function.prototype': Function.prototype,
  'Map.prototype': Map.prototype,
  'Number.prototype': Number.prototype,
  'Promise.prototype': Promise.prototype,
  'RegExp.prototype': RegExp.prototype,
  'Set.prototype': Set.prototype,
  'String.prototype': String.prototype,
  'Symbol.prototype': Symbol.prototype,
  'TypedArray.prototype': Object.getPrototypeOf(Uint8Array.prototype),
  'WeakMap.prototype': WeakMap.prototype,
  'WeakSet.prototype': WeakSet.prototype,
  'ArrayIterator.prototype': Object.getPrototypeOf([].values()),
  'MapIterator.prototype': Object.getPrototypeOf(new Map().values()),
  'SetIterator.prototype': Object.getPrototypeOf(new Set().values()),
  Array,
  ArrayBuffer,
  BigInt,
  JSON,
  Number,
  Object,
  Promise,
  Reflect,
  Symbol,
};
const OWNER_NAMES = Object.keys(owners);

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
  return ofLanguage[owner] ?? (Object.hasOwn(ofNode, owner) ? ofNode[owner]() : undefined);
}

/** @type {ReturnType<typeof watchMethods> | undefined} */
let findReplaced;
let isReplaced = false;

/** @param {string} label */
function noteReplaced(label) {
  host.doubt(`replacing ${label} is not modelled`);
  isReplaced = true;
}

/** It calls no method, since any may have been replaced. */
function compareWithOriginals() {
  if (isReplaced) return;
  const found = findReplaced?.();
  if (found) return noteReplaced(`${OWNER_NAMES[found.index]}.${found.key ?? '<deleted>'}`);
  const name = findUnlike(global, ofLanguage);
  if (name) return noteReplaced(name);
  const method = findUnlike(Math, ofMath);
  if (method) noteReplaced(`Math.${method}`);
}

/** @param {'print' | 'exit'} name */
function compareBefore(name) {
  /** @type {Function} */
  const native = host[name];
  /** @type {(first: unknown, second: unknown) => unknown} */
  const call = (first, second) => (compareWithOriginals(), native(first, second));
  Object.assign(host, { [name]: call });
}

/**
 * @template T
 * @param {() => T} change One that the oracle itself makes to the language's objects.
 */
function patch(change) {
  compareWithOriginals();
  const result = change();
  findReplaced = watchMethods(Object.values(owners));
  return result;
}

/** The getters that `watch` has put in the place of a function. */
const watchers = new WeakSet();

/**
 * @param {any} target
 * @param {string} name
 * @param {string} label
 */
function watch(target, name, label) {
  const found = Object.getOwnPropertyDescriptor(target, name);
  const isOfLanguage = label.split('.')[0] in ofLanguage;
  if (isOfLanguage && !found?.writable) return;
  const value = target[name];
  const get = () => value;
  watchers.add(get);
  /** @type {(this: object, own: unknown) => void} */
  function set(own) {
    if (this === target) (isOfLanguage ? noteReplaced : refuse)(label);
    const enumerable = this !== target;
    defineProperty(this, name, { value: own, writable: true, enumerable, configurable: true });
  }
  patch(() => defineProperty(target, name, { get, set, configurable: true }));
}

/** @param {string} label */
const refuse = (label) => unmodelled(`replacing ${label}`);

/**
 * @param {string} owner
 * @param {string} member
 */
function watchStatic(owner, member) {
  if (owner === 'process' && !/^(nextTick|emit|emitWarning|exit)$/.test(member)) return;
  if (owner === 'Math' && !(member in ofMath)) return;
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

/** Whether a source may have written a Unicode property, such as \p{L}. */
let hasProperties = false;

/** Takes the built-ins as they are now for the originals. */
function watchBuiltins() {
  ofLanguage.Symbol = Symbol; // The oldest releases have a stand-in by now.
  findReplaced = watchMethods(Object.values(owners));
  compareBefore('print');
  compareBefore('exit');
}

/** @param {string} source */
function watchForPatches(source) {
  if (!hasProperties && (contains(source, '\\p') || contains(source, '\\P'))) {
    hasProperties = true;
    patch(require('../engine/unicode').watchProperties);
  }
  for (let at = -1; (at = matchAtWord(source, '=', MAY_ASSIGN, at + 1)) >= 0; ) {
    DOTTED_NAME.lastIndex = at;
    const found = TARGET.exec(DOTTED_NAME.exec(source)?.[1] ?? '');
    DOTTED_NAME.lastIndex = 0;
    if (!found) continue;
    const [, owner, prototype, member] = found;
    if (member) (prototype ? watchMethod : watchStatic)(owner, member);
    else if (!prototype && owner in ofLanguage) watch(global, owner, owner);
  }
}

module.exports = { patch, watchers, watchBuiltins, watchForPatches };
