'use strict';
// The work of the calls that make, move and remove directory entries.

const host = require('../host');
const { unmodelled } = require('../unmodelled');
const { refuse, toOptions, toPath } = require('./arguments');
const { COPYFILE_EXCL, O_CREAT, O_EXCL, O_RDONLY, O_WRONLY } = require('./constants');
const { codeOf, failure, must } = require('./failure');
const { Route, single, trip } = require('./jobs');
const { namesIn, requireText } = require('./lookups');
const overlay = require('./overlay');

/** @typedef {import('./forms').Operation} Operation */
/** @typedef {import('./jobs').Steps<void>} Steps */
/** @typedef {InstanceType<typeof overlay.Inode>} Inode */

/**
 * A path whose last name can be changed: neither a dot, nor the root, nor a link's target.
 * @param {unknown} given
 */
function toEntryPath(given) {
  const path = toPath(given);
  const link = path.endsWith('/') && overlay.find(path.replace(/\/+$/, ''), false);
  const throughLink = typeof link === 'object' && link.kind === 'link';
  return throughLink || /(^|\/)\.\.?\/*$|^\/+$/.test(path) ? refuse('path') : path;
}

/** @param {string} path */
const parentOf = (path) => path.replace(/\/*[^/]*\/*$/, '') || (path[0] === '/' ? '/' : '.');

/**
 * @param {string} path
 * @returns {string[]} The directories that are missing on the way to it, outermost first.
 */
function missingDirectories(path) {
  if (path === '' || overlay.find(path) !== 'ENOENT') return [];
  return [...missingDirectories(parentOf(path)), path];
}

/** @param {string} path */
function makeDirectories(path) {
  const missing = missingDirectories(path);
  for (const each of missing) must(overlay.create(toEntryPath(each), 'directory'), 'mkdir', path);
  const made = must(overlay.find(path), 'mkdir', path);
  if (made.kind !== 'directory') throw failure('EEXIST', 'mkdir', path);
  return missing[0];
}

/** @type {Operation} */
function mkdir(_form, given, options) {
  const path = toPath(given);
  const settings = typeof options === 'number' ? { mode: options } : options;
  const { recursive, mode = 0o777 } = toOptions(settings, ['recursive', 'mode']);
  if (!(mode & 0o100)) refuse('mode');
  if (!recursive) {
    const make = () => void must(overlay.create(path, 'directory'), 'mkdir', path);
    return single([], [path], make, Route.EITHER);
  }
  /** @returns {import('./jobs').Steps<string | undefined>} */
  function* steps() {
    // Node tries the path, then each parent until one can be made, then its way back down.
    const [tries, found] = yield* trip(() => {
      const missing = missingDirectories(path).length;
      return [2 * missing - 1, missing > 1 ? undefined : makeDirectories(path)];
    }, Route.EITHER);
    if (tries <= 1) return found;
    for (let tried = 2; tried < tries; tried++) yield* trip(() => {}, Route.EITHER);
    return yield* trip(() => makeDirectories(path), Route.EITHER);
  }
  const missing = missingDirectories(path);
  const indivisible = missing.length > 1 ? 'the making of nested directories' : undefined;
  const writes = [missing[0] ?? path];
  return { reads: [], writes, steps, rehearsable: true, indivisible, mayTakeMore: true };
}

let temporaries = 0;

/** @type {Operation} */
function mkdtemp(_form, prefix, options) {
  requireText(toOptions(options, ['encoding']).encoding);
  const serial = (temporaries++).toString(36);
  const filler = host.vary('the name of a temporary directory') ? 'zQ' : '0A';
  const path = toPath(prefix) + serial.padStart(6, filler);
  return single([], [path], () => {
    const made = overlay.blindly(() => overlay.create(path, 'directory'));
    return typeof made === 'string' ? unmodelled(`fs.mkdtemp failing with ${made}`) : path;
  });
}

/** @param {string} path */
const removeFile = (path) => must(overlay.unlink(path), 'unlink', path);

/** @param {Inode} directory */
const isEmpty = (directory) => must(overlay.list(directory), 'scandir').length === 0;

/** @param {string} path */
function removeDirectory(path) {
  const entry = must(overlay.locate(path, false), 'rmdir', path);
  if (!entry.inode) throw failure('ENOENT', 'rmdir', path);
  if (entry.inode.kind !== 'directory') throw failure('ENOTDIR', 'rmdir', path);
  must(isEmpty(entry.inode) ? overlay.place(entry, null) : 'ENOTEMPTY', 'rmdir', path);
}

/** @type {Operation} */
function unlink(_form, given) {
  const path = toEntryPath(given);
  return single([], [path], () => removeFile(path), Route.EITHER);
}

/** @type {Operation} */
function rmdir(_form, given, options) {
  const path = toEntryPath(given);
  toOptions(options, []);
  return single([], [path], () => removeDirectory(path));
}

/**
 * Runs steps side by side, so that they take as many trips as the longest.
 * @param {Steps[]} branches Each trip of each is one call.
 * @returns {Steps}
 */
function* together(branches) {
  const resume = (/** @type {Steps[]} */ all) => all.filter((steps) => !steps.next().done);
  for (let live = resume(branches); live.length > 0; live = resume(live)) {
    yield* trip(() => resume(live), Route.EITHER);
  }
}

/**
 * @param {string} path
 * @returns {Steps}
 */
function* removeTree(path) {
  try {
    const inode = yield* trip(() => must(overlay.find(path, false), 'lstat', path), Route.RING);
    if (inode.kind !== 'directory') return yield* trip(() => removeFile(path), Route.EITHER);
    if (!isEmpty(inode)) {
      yield* trip(() => 'the first rmdir, which fails');
      const names = yield* trip(() => namesIn(path));
      yield* together(names.map((name) => removeTree(`${path}/${name}`)));
    }
    yield* trip(() => removeDirectory(path));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') unmodelled(`fs.rm failing with ${codeOf(error)}`);
  }
}

/** @type {Operation} */
function rm(_form, given, options) {
  const path = toEntryPath(given);
  const { force, recursive } = toOptions(options, ['force', 'recursive']);
  /** @returns {Steps} */
  function* steps() {
    const inode = yield* trip(() => overlay.find(path, false), Route.RING);
    if (inode === 'ENOENT' && !force) {
      throw failure(inode, host.has('rm_checks_with_lstat') ? 'lstat' : 'stat', path);
    }
    if (typeof inode === 'string' && inode !== 'ENOENT') unmodelled(`fs.rm failing with ${inode}`);
    if (typeof inode === 'object' && inode.kind === 'directory' && !recursive) {
      const error = new Error(`Path is a directory: rm returned EISDIR (is a directory) ${path}`);
      const details = { code: 'ERR_FS_EISDIR', errno: 21, syscall: 'rm', path };
      throw Object.assign(error, { name: 'SystemError' }, details);
    }
    yield* removeTree(path);
  }
  const indivisible = recursive ? 'a recursive removal' : undefined;
  return { reads: [], writes: [path], steps, rehearsable: true, indivisible, mayTakeMore: true };
}

/**
 * @param {Inode} moved
 * @param {import('./overlay').Entry} target
 * @returns {string | undefined}
 */
function obstacleToMove(moved, { directory, inode: replaced }) {
  if (`${directory.path}/`.startsWith(`${moved.path}/`)) return 'EINVAL';
  if (!replaced) return undefined;
  if (moved.path.startsWith(`${replaced.path}/`)) return 'ENOTEMPTY';
  if (replaced.kind !== 'directory') return moved.kind === 'directory' ? 'ENOTDIR' : undefined;
  if (moved.kind !== 'directory') return 'EISDIR';
  return isEmpty(replaced) ? undefined : 'ENOTEMPTY';
}

/**
 * @param {Inode} inode
 * @returns {Inode} The nearest directory above it that is on the real file system.
 */
function realDirectory(inode) {
  return inode.real || !inode.parent ? inode : realDirectory(inode.parent);
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {string | undefined}
 */
function move(from, to) {
  const [source, target] = [from, to].map((path) => overlay.locate(path, false));
  if (typeof source === 'string') return source;
  if (typeof target === 'string') return target;
  if (!source.inode) return 'ENOENT';
  if (source.inode === target.inode) return undefined;
  if (realDirectory(source.directory) !== realDirectory(target.directory)) {
    unmodelled('a rename between directories that may be on different devices');
  }
  const obstacle = obstacleToMove(source.inode, target) ?? overlay.place(source, null);
  return obstacle ?? overlay.place(target, source.inode);
}

/** @type {Operation} */
function rename(_form, oldPath, newPath) {
  const [from, to] = [oldPath, newPath].map(toEntryPath);
  if (to.endsWith('/')) refuse('path');
  return single([], [from, to], () => must(move(from, to), 'rename', from, to), Route.EITHER);
}

/** @type {Operation} */
function copyFile(_form, source, destination, mode = 0) {
  const [from, to] = [source, destination].map(toPath);
  if (mode !== 0 && mode !== COPYFILE_EXCL) refuse('mode');
  const { tryOpen } = require('./open-file');
  const work = single([from], [to], () => {
    const { inode } = must(tryOpen(from, O_RDONLY), 'copyfile', from, to);
    if (inode.kind !== 'file') unmodelled('copying a directory');
    const copy = must(tryOpen(to, O_WRONLY | O_CREAT | (mode && O_EXCL)), 'copyfile', from, to);
    copy.replace(overlay.contents(inode).slice());
  });
  return { ...work, indivisible: 'the copying of a file' };
}

module.exports = { copyFile, mkdir, mkdtemp, rename, rm, rmdir, unlink };
