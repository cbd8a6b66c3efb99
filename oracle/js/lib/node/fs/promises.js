'use strict';
// node:fs/promises.

const { callPromise } = require('../../internal/fs/forms');
const { onlyThese } = require('../../internal/unmodelled');

const ON_PATHS = `access appendFile copyFile lstat mkdir mkdtemp readFile readdir realpath rename rm
  rmdir stat truncate unlink writeFile`;

/** @type {Record<string, any>} */
const promises = {
  constants: require('../../internal/fs/constants'),

  /** @param {unknown[]} args */
  open(...args) {
    const { FileHandle } = require('../../internal/fs/file-handle');
    return callPromise('open', args, (file) => new FileHandle(file));
  },
};

for (const name of ON_PATHS.split(/\s+/)) {
  promises[name] = (/** @type {unknown[]} */ ...args) => callPromise(name, args);
}

module.exports = onlyThese(promises, 'fs/promises');
