'use strict';
// Node's internalBinding(). Each binding has the real one's members and constants, which the build
// recorded. Its functions are undecided when called, unless they are among the C functions of
// native.c or the exports of the file that has the binding's name.

const host = require('../engine/host');
const { hasOwn } = require('../engine/intrinsics');
const library = require('../engine/library');
const { define, defineProperty } = require('../engine/natives');
const { lacks, unmodelled } = require('../engine/unmodelled');

/** @type {Record<string, any>} */
const bindings = Object.create(null);

/** @type {Record<string, symbol>} By description. */
const symbols = Object.create(null);

/**
 * A function or a class that is not modelled.
 * @param {string} what
 */
const stub = (what) =>
  function () {
    if (!library.isBooting) unmodelled(what);
  };

/** Stands for a function in a recorded shape. A class has the names of its members. */
class Gap {
  /** @param {[string, number, string[], string[]]} facts */
  constructor([name, length, methods, accessors]) {
    this.name = name;
    this.length = length;
    this.methods = methods;
    this.accessors = accessors;
  }
}

/**
 * @param {string} what
 * @param {Gap} gap
 * @param {Function} [own]
 */
function fill(what, { name, length, methods, accessors }, own = stub(what)) {
  defineProperty(own, 'name', { value: name });
  defineProperty(own, 'length', { value: length });
  for (const key of methods)
    if (!(key in own.prototype)) define(own.prototype, key, stub(`${what}.${key}`));
  for (const key of accessors) if (!(key in own.prototype)) lacks(own.prototype, what, key);
  return own;
}

/**
 * A binding's own file may call this to read the constants.
 * @param {string} name
 * @returns {any}
 */
function internalBinding(name) {
  if (name in bindings) return bindings[name];
  const describe = library.facts.bindings[name];
  if (!describe && !library.isBooting) unmodelled(`Node's binding ${name}`);
  const binding = (bindings[name] =
    describe?.(
      (/** @type {any} */ facts) => new Gap(facts),
      (/** @type {string} */ text) => (symbols[text] ??= Symbol(text)),
    ) ?? {});
  const written = host.hasLibraryFile(`bindings/${name}`) ? require(`./${name}`) : {};
  const own = { __proto__: null, ...host.native[name], ...written };
  for (const key of Object.keys(binding))
    if (binding[key] instanceof Gap) own[key] = fill(`${name}.${key}`, binding[key], own[key]);
  // What only another release has must not show among the keys.
  for (const key in own)
    if (own[key] !== undefined || hasOwn(binding, key)) define(binding, key, own[key]);
  return binding;
}

/**
 * An error as Node's C++ throws it: an ordinary one, with a code.
 * @type {(Class: ErrorConstructor, code: string, message: string) => Error}
 */
const codedError = (Class, code, message) => Object.assign(new Class(message), { code });

module.exports = { codedError, internalBinding, stub };
