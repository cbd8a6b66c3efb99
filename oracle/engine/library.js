'use strict';
// The way into Node's own library, which the build takes from a pinned release. realm/bootstrap.js
// runs it, and fills in the rest of this.

const host = require('./host');

/**
 * What tools/extract-library.cjs found out about that release.
 * @typedef {object} Facts
 * @property {string[]} ids Of all its built-in modules, whether or not the oracle has them.
 * @property {Record<string, unknown>} options The value of each flag, when none is given.
 * @property {[number, [string, string]][]} errors libuv's numbers, with names and messages.
 * @property {string[]} consoleKeys
 * @property {string} version
 * @property {Record<string, string>} versions
 * @property {string} arch
 * @property {Record<string, (...makers: Function[]) => any>} bindings See bindings/index.js.
 */

module.exports = {
  /** @type {Facts} */
  facts: /** @type {any} */ (host.libraryFile('node:native half')),

  /** @type {any} */
  process: undefined,

  /** @type {any} */
  primordials: undefined,

  /** @type {any} The exports of the scripts that Node runs first, such as DOMException. */
  perContext: Object.create(null),

  /** @type {(id: string) => any} Loads a built-in module, public or internal. */
  require: (id) => host.undecided(`${id} is wanted before Node's library has started`),

  /** @type {(id: string) => any} The same for a program, as its release has the module. */
  forProgram: (id) => module.exports.require(id),

  /** While the build boots the library, whatever is not modelled does nothing. */
  isBooting: true,
};
