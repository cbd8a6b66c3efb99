'use strict';
// Node's built-in modules, as the program loads them.

const host = require('../../engine/host');
const library = require('../../engine/library');
const { requireSwitch, wordsOf } = require('../../engine/unmodelled');

const { keys } = Object;

const EVERY_RELEASE = wordsOf('assert buffer console events fs os path process timers url util');
const PROMISED = wordsOf('fs/promises timers/promises perf_hooks assert/strict');

/** @type {(specifier: string) => boolean} */
const isBuiltin = (specifier) =>
  !!library.require('internal/bootstrap/realm').BuiltinModule.normalizeRequirableId(specifier);

/**
 * @param {string} specifier
 * @returns {string | undefined} With `node:` in front, if it names a built-in module.
 */
function nameOf(specifier) {
  if (!specifier.startsWith('node:')) return isBuiltin(specifier) ? `node:${specifier}` : undefined;
  requireSwitch('has_node_scheme', 'node:');
  return isBuiltin(specifier) ? specifier : host.undecided(`${specifier} is not modelled`);
}

/** @type {Record<string, () => void>} For each that has been imported, what renews its bindings. */
const renewals = Object.create(null);

/** @type {Record<string, string[]>} The names that can be imported, which expose() fixes. */
const firstKeys = Object.create(null);

/** @param {string} name From nameOf() */
function use(name) {
  const id = name.slice('node:'.length);
  host.touch(id);
  const needs = PROMISED.includes(id) ? 'has_promised_apis' : 'all_apis_are_modelled';
  if (!EVERY_RELEASE.includes(id)) requireSwitch(needs, `the module ${id}`);
  if (!host.has('library_20')) renewals[name]?.();
  return library.forProgram(id);
}

/** @type {typeof use} As require() and import do, but not process.getBuiltinModule(). */
function expose(name) {
  const exports = use(name);
  firstKeys[name] ??= keys(exports);
  return exports;
}

module.exports = { expose, firstKeys, isBuiltin, nameOf, renewals, use };
