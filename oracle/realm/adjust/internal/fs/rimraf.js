'use strict';
// The library removes the files of a tree side by side, in silent steps whose orders multiply.
// While the program cannot see those steps, the removal is one job: see bindings/fs/shortcuts.js.

const { shared } = require('../../../../bindings/fs/shortcuts');
const library = require('../../../../engine/library');
const { compareWithOriginals } = require('../../../../engine/patches');
const { unmodelled } = require('../../../../engine/unmodelled');

/** @param {any} exports */
module.exports = (exports) => {
  const { rimraf, rimrafPromises } = exports;
  const form = shared.removal;
  // The module has just taken its own copies of the functions of fs.
  if (!form?.isIntact()) return;

  /** @type {(path: string, options: any, done: (error: null) => void) => void} */
  exports.rimraf = (path, options, done) => {
    if (!options.recursive || !form.isIntact()) return rimraf(path, options, done);
    compareWithOriginals();
    const { toPath } = require('../../../../bindings/fs/requests');
    const { removal } = require('../../../../kernel/files/entries');
    const { runOnPool } = require('../../../../kernel/files/jobs');
    form.inFlight++;
    runOnPool(removal(toPath(path)), (error) => {
      form.inFlight--;
      done(error ? unmodelled('a recursive removal that fails') : null);
    });
  };

  /** @type {(path: string, options: any) => Promise<void>} */
  exports.rimrafPromises = (path, options) =>
    options.recursive && form.isIntact()
      ? new library.primordials.Promise((/** @type {() => void} */ resolve) =>
          exports.rimraf(path, options, () => resolve()),
        )
      : rimrafPromises(path, options);
};
