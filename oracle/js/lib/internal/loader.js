'use strict';
// The library's own require(). The engine runs this file first.

/** @typedef {{ exports: any }} LibraryModule */

/**
 * @param {string} from The name of a library file, such as 'internal/boot'.
 * @param {string} request A relative path without an extension.
 */
function resolve(from, request) {
  const parts = from.split('/');
  parts.pop();
  const names = request.split('/');
  // By index, since the program may have replaced the iterator of arrays.
  for (let i = 0; i < names.length; i++) {
    if (names[i] === '..') parts.pop();
    else if (names[i] !== '.') parts.push(names[i]);
  }
  return parts.join('/');
}

/**
 * @param {typeof import('./host')} host
 * @returns {unknown} The hooks that the engine calls.
 */
module.exports = function start(host) {
  /** @type {Record<string, LibraryModule | undefined>} */
  const loaded = Object.create(null);
  loaded['internal/host'] = { exports: host };

  /** @type {(name: string) => LibraryModule | undefined} */
  function load(name) {
    if (name in loaded) return loaded[name];
    const wrapper = host.libraryFile(name);
    if (wrapper === undefined) return undefined;
    const file = { exports: {} };
    loaded[name] = file;
    wrapper(file, file.exports, requireFrom(name));
    return file;
  }

  /** @param {string} from */
  function requireFrom(from) {
    /** @type {Record<string, LibraryModule>} */
    const known = Object.create(null);
    /** @param {string} request */
    const find = (request) => {
      const name = resolve(from, request);
      return load(name) ?? host.undecided(`${name} is not modelled`);
    };
    return (/** @type {string} */ request) => (known[request] ??= find(request)).exports;
  }

  return load(host.explain ? 'explain/boot' : 'internal/boot')?.exports;
};
