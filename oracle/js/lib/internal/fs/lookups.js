'use strict';
// The work of the calls that look at paths and change nothing.

const { unmodelled } = require('../unmodelled');
const { refuse, toOptions, toPath } = require('./arguments');
const { must } = require('./failure');
const { Route, single } = require('./jobs');
const overlay = require('./overlay');

/** @typedef {import('./forms').Operation} Operation */

/**
 * @param {'stat' | 'lstat'} syscall
 * @returns {Operation}
 */
const statWith = (syscall) => (form, given, options) => {
  const path = toPath(given);
  const { throwIfNoEntry } = toOptions(options, form === 'sync' ? ['throwIfNoEntry'] : []);
  return single([path], [], () => {
    const inode = overlay.find(path, syscall === 'stat');
    if (throwIfNoEntry === false && inode === 'ENOENT') return undefined;
    if (throwIfNoEntry === false && inode === 'ENOTDIR') refuse('path');
    const { Stats } = require('./stats');
    return new Stats(must(inode, syscall, path));
  }, Route.RING);
};

/** @type {Operation} */
function access(_form, given, mode = 0) {
  const path = toPath(given);
  if ((mode & 7) !== mode) refuse('mode');
  return single([path], [], () => {
    const inode = must(overlay.find(path), 'access', path);
    must(overlay.denies(inode, mode), 'access', path);
  });
}

/**
 * @param {string} path
 * @returns {string[]} Sorted by their bytes, as libuv sorts them.
 */
function namesIn(path) {
  const directory = must(overlay.find(path), 'scandir', path);
  const names = directory.kind === 'directory' ? overlay.list(directory) : 'ENOTDIR';
  const listed = must(names, 'scandir', path);
  if (listed.some((name) => /[\ue000-\uffff]/.test(name))) unmodelled(`a name in ${path}`);
  return listed.sort();
}

/** @param {unknown} encoding Of a path that a call returns. */
function requireText(encoding) {
  if (!/^utf-?8$/.test(String(encoding ?? 'utf8'))) refuse('encoding');
}

/** @type {Operation} */
function readdir(_form, given, options) {
  const path = toPath(given);
  const { encoding, withFileTypes } = toOptions(options, ['encoding', 'withFileTypes']);
  requireText(encoding);
  return single([path], [], () => {
    if (!withFileTypes) return namesIn(path);
    const { Dirent } = require('./stats');
    const find = (/** @type {string} */ name) => overlay.find(`${path}/${name}`, false);
    return namesIn(path).map((name) => new Dirent(must(find(name), 'scandir', path)));
  });
}

/** @type {Operation} */
function realpath(form, given, options) {
  // Except with a promise, Node walks the path name by name, and fails in a way of its own.
  if (form === 'callback') unmodelled('fs.realpath with a callback');
  const path = toPath(given);
  requireText(toOptions(options, ['encoding']).encoding);
  return single([path], [], () => {
    const inode = overlay.find(path);
    const plain = typeof inode !== 'string' && !path.includes('..');
    if (form === 'sync' && !plain) unmodelled('fs.realpathSync of a missing or indirect path');
    return must(inode, 'realpath', path).path;
  });
}

module.exports = {
  access,
  lstat: statWith('lstat'),
  namesIn,
  readdir,
  realpath,
  requireText,
  stat: statWith('stat'),
};
