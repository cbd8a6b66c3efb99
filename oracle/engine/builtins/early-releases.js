'use strict';
// Takes away the built-ins that releases before Node 18 lack. The library uses some of them.

const host = require('../host');
const { withdraw } = require('../lenders');
const natives = require('../natives');
const { TypedArray } = require('../intrinsics');

const { apply, construct, define } = natives;

/** @type {any} */
const global = globalThis;

const ERRORS = 'Error EvalError RangeError ReferenceError SyntaxError TypeError URIError';

/** @type {(name: string, optionsIndex: number) => void} */
function ignoreCause(name, optionsIndex) {
  const Native = global[name];
  if (name !== 'Error') Object.setPrototypeOf(Native, global.Error);
  global[name] = natives.interceptClass(Native, {
    apply: (_, _self, args) => construct(Native, args.slice(0, optionsIndex)),
    construct: (_, args, target) => construct(Native, args.slice(0, optionsIndex), target),
  });
}

/** Each switch names what older releases lack. */
const removers = {
  node_18_builtins() {
    withdraw(Array.prototype, 'findLast findLastIndex');
    withdraw(TypedArray.prototype, 'findLast findLastIndex');
  },
  node_16_9_builtins() {
    withdraw(Object, 'hasOwn');
    for (const name of ERRORS.split(' ')) ignoreCause(name, 1);
    ignoreCause('AggregateError', 2);
  },
  node_16_6_builtins() {
    for (const Class of [Array, String, TypedArray]) withdraw(Class.prototype, 'at');
  },
  node_16_builtins: () => withdraw(RegExp.prototype, 'hasIndices'),
  v8_9_builtins() {
    withdraw(Promise, 'any');
    withdraw(global, 'AggregateError');
    withdraw(String.prototype, 'replaceAll');
    Reflect.deleteProperty(Reflect, Symbol.toStringTag);
  },
  node_14_6_builtins: () => withdraw(global, 'WeakRef FinalizationRegistry'),
  node_14_builtins() {
    for (const name of ERRORS.split(' '))
      define(global[name].prototype, 'toString', Error.prototype.toString);
  },
  v8_7_builtins: () => withdraw(Promise, 'allSettled'),
  node_12_builtins() {
    withdraw(Object, 'fromEntries');
    withdraw(String.prototype, 'matchAll');
    withdraw(RegExp.prototype, Symbol.matchAll);
    withdraw(global, 'globalThis');
    define(Atomics, 'wake', Atomics.notify);
    withdrawSymbol('matchAll');
  },
  node_11_builtins() {
    withdraw(Array.prototype, 'flat flatMap');
    withdraw(Symbol.prototype, 'description');
  },
};

/**
 * A well-known symbol cannot be deleted, so Symbol becomes a copy without it.
 * @param {string} name
 */
function withdrawSymbol(name) {
  const Native = Symbol;
  const Copy = natives.intercepted((native, _self, args) => apply(native, undefined, args), Native);
  const members = Object.getOwnPropertyDescriptors(Native);
  Reflect.deleteProperty(members, name);
  global.Symbol = Native.prototype.constructor = Object.defineProperties(Copy, members);
}

for (const [name, remover] of Object.entries(removers)) if (!host.has(name)) remover();
