'use strict';
// The require() of the oracle's own files. The engine runs this file first.

/** @typedef {{ exports: any }} OwnModule */

const { create, getOwnPropertyNames } = Object;

/**
 * @param {string} from The name of a file, such as 'realm/boot'.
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
 * @param {string} first The file to run.
 * @returns {any} Its exports.
 */
module.exports = function start(host, first) {
  /** @type {Record<string, unknown>} The language's globals, before anything has replaced them. */
  const globals = create(null);
  for (const name of getOwnPropertyNames(globalThis))
    if (/^[A-Z]|^(decode|global|parse)/.test(name)) globals[name] = Reflect.get(globalThis, name);

  /** @type {Record<string, OwnModule>} */
  const loaded = create(null);
  loaded['engine/host'] = { exports: host };

  /** @param {string} name */
  function load(name) {
    if (name in loaded) return loaded[name];
    const wrapper = host.libraryFile(name) ?? host.undecided(`the oracle has no file ${name}`);
    const file = (loaded[name] = { exports: {} });
    wrapper(globals)(file, file.exports, requireFrom(name));
    return file;
  }

  /** @param {string} from */
  function requireFrom(from) {
    /** @type {Record<string, OwnModule>} */
    const known = create(null);
    return (/** @type {string} */ request) =>
      (known[request] ??= load(resolve(from, request))).exports;
  }

  return load(first).exports;
};
