'use strict';
// Node's built-in modules, as the program loads them.

const host = require('../../engine/host');
const library = require('../../engine/library');

const everyRelease = ['assert', 'buffer', 'console', 'events', 'fs', 'os', 'path', 'process',
  'timers', 'url', 'util'];
const promised = ['fs/promises', 'timers/promises', 'perf_hooks', 'assert/strict'];

/**
 * @param {string} specifier
 * @returns {string | undefined} The module's name, unless the specifier is a path or a URL.
 */
function nameOf(specifier) {
  if (/^(\.{0,2}\/|\.{1,2}$|file:|data:)/.test(specifier)) return undefined;
  if (!specifier.startsWith('node:')) return specifier;
  if (!host.has('has_node_scheme')) host.undecided('node: is not modelled for this Node release');
  return specifier.slice('node:'.length);
}

/**
 * @param {string} name
 * @returns {any}
 */
function load(name) {
  const isModelled =
    everyRelease.includes(name) ||
    host.has(promised.includes(name) ? 'has_promised_apis' : 'all_apis_are_modelled');
  if (!isModelled) host.undecided(`the module ${name} is not modelled for this Node release`);
  return library.forProgram(name);
}

/**
 * For the program, rather than the library.
 * @param {string} name
 */
function use(name) {
  host.touch(name);
  return load(name);
}

/**
 * What `import * as` gives for a built-in module.
 * @param {object} exports
 */
function namespaceOf(exports) {
  const own = { __proto__: null, [Symbol.toStringTag]: 'Module', default: exports };
  return new Proxy(own, {
    get: (_, key) => Reflect.get(key in own ? own : exports, key),
    has: (_, key) => key in own || key in exports,
    ownKeys: () => host.undecided('listing the members of a built-in module is not modelled'),
  });
}

module.exports = { nameOf, namespaceOf, load, use };
