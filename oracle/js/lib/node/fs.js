'use strict';
// node:fs: the callback and synchronous forms.

const { callBack, callSync, errorFirst, names } = require('../internal/fs/forms');
const { lazy } = require('../internal/members');
const { kResultNames, promisify } = require('../internal/promisify');
const { onlyThese } = require('../internal/unmodelled');

/** @type {Record<string, any>} */
const fs = {};

for (const name of names) {
  fs[name] = (/** @type {unknown[]} */ ...args) => callBack(name, args);
  fs[`${name}Sync`] = (/** @type {unknown[]} */ ...args) => callSync(name, args);
}

/** @param {any} file */
const numberFor = (file) => require('../internal/fs/open-file').numberFor(file);

/** @param {unknown[]} args */
fs.open = (...args) =>
  callBack('open', args, (error, file) => errorFirst(error, file && numberFor(file)));

/** @param {unknown[]} args */
fs.openSync = (...args) => numberFor(callSync('open', args));

/** @param {unknown} error */
function throwIfFailed(error) {
  if (error) throw error;
}

/**
 * @param {unknown} fd
 * @param {unknown} [callback]
 */
fs.close = (fd, callback = throwIfFailed) => callBack('close', [fd, callback]);

for (const [name, count] of Object.entries({ read: 'bytesRead', write: 'bytesWritten' })) {
  fs[`${name}Sync`] = (/** @type {unknown[]} */ ...args) => callSync(name, args)[0];
  fs[name] = (/** @type {any[]} */ ...args) => {
    const callback = args.at(-1);
    let returned = false;
    // A read of no bytes needs no trip, and is answered by a tick.
    const answer = (/** @type {unknown[]} */ ...results) =>
      returned ? callback(...results) : require('../internal/ticks').nextTick(callback, ...results);
    const forwarded = [...args.slice(0, -1), typeof callback === 'function' && answer];
    callBack(name, forwarded, (error, result) => [error, ...(result ?? [0, args[1]])]);
    returned = true;
  };
  fs[name][kResultNames] = [count, 'buffer'];
}

/**
 * @param {unknown} path
 * @param {unknown} callback
 */
fs.exists = (path, callback) => callBack('access', [path, callback], (error) => [!error]);

/** @param {unknown} path */
fs.exists[promisify.custom] = (path) => new Promise((resolve) => fs.exists(path, resolve));

/** @param {unknown} path */
fs.existsSync = (path) => {
  try {
    callSync('access', [path]);
    return true;
  } catch {
    return false;
  }
};

/** @type {Record<string, () => unknown>} Members whose files are loaded on first use. */
const LAZY = {
  constants: () => require('../internal/fs/constants'),
  promises: () => require('./fs/promises'),
  Dirent: () => require('../internal/fs/stats').Dirent,
  Stats: () => require('../internal/fs/stats').Stats,
  ReadStream: () => require('../internal/fs/streams').ReadStream,
  WriteStream: () => require('../internal/fs/streams').WriteStream,
};
for (const [name, load] of Object.entries(LAZY)) lazy(fs, name, load);

/** @param {unknown[]} args */
fs.createReadStream = (...args) => new fs.ReadStream(...args);

/** @param {unknown[]} args */
fs.createWriteStream = (...args) => new fs.WriteStream(...args);

/** @param {[unknown, unknown?, unknown?]} args */
fs.watch = (...args) => require('../internal/fs/watcher').watch(...args);

module.exports = onlyThese(fs, 'fs');
