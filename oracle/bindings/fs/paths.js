'use strict';
// The work of the calls that take paths.

const host = require('../../engine/host');
const { unmodelled } = require('../../engine/unmodelled');
const entries = require('../../kernel/files/entries');
const { errnoOf, failure, must } = require('../../kernel/files/failure');
const { Route, single, trip } = require('../../kernel/files/jobs');
const { copy } = require('../../kernel/files/open-file');
const overlay = require('../../kernel/files/overlay');
const { codedError } = require('../index');
const { encodeName, toPath } = require('./requests');
const { describe, typeOf } = require('./stats');

/** @typedef {import('./requests').Call} Call */
/** @typedef {import('../../kernel/files/jobs').Steps<unknown>} Steps */
/** @typedef {(path: string, ...args: any[]) => unknown} SystemCall */

const COPYFILE_EXCL = 1;
const COPYFILE_FICLONE_FORCE = 4;

/** @type {(call: SystemCall, route?: number) => Call} */
function reading(call, route) {
  return (given, ...args) => {
    const path = toPath(given);
    return single([path], [], () => call(path, ...args), route);
  };
}

/** @type {(call: SystemCall, route?: number) => Call} */
function writing(call, route) {
  return (given, ...args) => {
    const path = toPath(given);
    return single([], [path], () => void call(path, ...args), route);
  };
}

/** @type {(syscall: string, path: string) => InstanceType<typeof overlay.Inode>} */
const find = (syscall, path) => must(overlay.find(path, syscall[0] !== 'l'), syscall, path);

/** @param {unknown} mode Of access or copyFile. */
function toMode(mode) {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== 'number')
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  if (mode > -1 && mode < 8) return mode | 0;
  const range = Number.isFinite(mode) ? ': >= 0 && <= 7' : '';
  throw codedError(RangeError, 'ERR_OUT_OF_RANGE', `mode is out of range${range}`);
}

/** @param {'stat' | 'lstat'} syscall */
const statWith = (syscall) =>
  reading((path, isBig, _request, throwsIfMissing) => {
    const inode = overlay.find(path, syscall === 'stat');
    const passesOverFile = syscall === 'stat' && host.has('library_22');
    const isMissing = inode === 'ENOENT' || (inode === 'ENOTDIR' && passesOverFile);
    if (isMissing && throwsIfMissing === false) return undefined;
    return describe(must(inode, syscall, path), isBig);
  }, Route.RING);

/** @type {(syscall: string) => Call} */
const chownWith = (syscall) =>
  writing((path, user, group) => entries.changeOwner(find(syscall, path), user, group));

/** @type {(syscall: 'rename' | 'link') => Call} */
const moveWith = (syscall) => (oldPath, newPath) => {
  const [from, to] = [oldPath, newPath].map(toPath);
  return single([], [from, to], () => entries.moveOrLink(syscall, from, to), Route.EITHER);
};

/** @type {(path: string) => string} Up to the last slash, as Node's C++ takes it. */
const parentOf = (path) => path.replace(/\/[^/]*$/, '');

/**
 * Node tries the path, then each parent until one can be made, then its way back down.
 * @type {(path: string, mode: number, isSync: boolean) => Steps}
 */
function* makeDirectories(path, mode, isSync) {
  let first;
  for (const wanted = [path]; wanted.length > 0; ) {
    const next = String(wanted.pop());
    const made = yield* trip(() => overlay.create(next, 'directory', mode), Route.EITHER);
    const named = isSync ? path : next;
    if (typeof made !== 'string') {
      first ??= next;
    } else if (made === 'ENOENT' && parentOf(next) !== next) {
      wanted.push(next, parentOf(next));
    } else if (made === 'EEXIST') {
      const found = yield* trip(() => overlay.find(next), Route.RING);
      if (typeof found === 'string') unmodelled('making a directory through a dangling link');
      if (found.kind === 'directory') continue;
      throw failure(wanted.length > 0 ? 'ENOTDIR' : made, 'mkdir', named);
    } else {
      if (made !== 'EACCES' && made !== 'ENOTDIR' && path !== '') unmodelled(`making ${path}`);
      throw failure(made, 'mkdir', named);
    }
  }
  return first;
}

/** @type {Call} */
function mkdir(given, mode, isRecursive, request) {
  const make = (/** @type {string} */ path) =>
    must(overlay.create(path, 'directory', mode), 'mkdir', path);
  if (!isRecursive) return writing(make, Route.EITHER)(given);
  const path = toPath(given);
  let top = path;
  while (parentOf(top) && parentOf(top) !== top && overlay.find(parentOf(top)) === 'ENOENT')
    top = parentOf(top);
  const steps = () => makeDirectories(path, mode, !request);
  return { reads: [], writes: [top], steps, rehearsable: true, mayTakeMore: true };
}

let temporaries = 0;

/** @type {Call} */
function mkdtemp(template, encoding) {
  const prefix = host.has('library_20') ? toPath(template) : toPath(template).slice(0, -6);
  const filler = host.vary('the name of a temporary directory') ? 'zQ' : '0A';
  const path = prefix + (temporaries++).toString(36).padStart(6, filler);
  return single([], [path], () => {
    const made = overlay.blindly(() => overlay.create(path, 'directory', 0o700));
    if (typeof made === 'string') unmodelled(`fs.mkdtemp failing with ${made}`);
    return encodeName(path, encoding);
  });
}

/** @type {SystemCall} */
function readDirectory(path, encoding, withTypes) {
  const directory = entries.openDirectory(path);
  const names = entries.namesIn(directory);
  const encoded = names.map((name) => encodeName(name, encoding));
  if (!withTypes) return encoded;
  return [encoded, names.map((name) => typeOf(entries.entryOf(directory, name)))];
}

/** @type {SystemCall} Breadth first. With types, the library joins the names to their folders. */
function readTree(path, encoding, withTypes) {
  const [names, types, counts, folders] = /** @type {any[][]} */ ([[], [], [], ['']]);
  for (const folder of folders) {
    const directory = entries.openDirectory(folder ? `${path}/${folder}` : path);
    const listed = entries.namesIn(directory);
    counts.push(listed.length);
    for (const name of listed) {
      const inode = entries.entryOf(directory, name);
      const relative = folder ? `${folder}/${name}` : name;
      if (inode.kind === 'link') unmodelled('a symbolic link in a recursive listing');
      if (inode.kind === 'directory') folders.push(relative);
      names.push(encodeName(withTypes ? name : relative, encoding));
      types.push(typeOf(inode));
    }
  }
  return withTypes ? [names, types, counts, folders.map((f) => encodeName(f, encoding))] : names;
}

/** @type {Record<string, Call>} */
module.exports = {
  access: (given, mode) =>
    reading((path, bits) => void must(overlay.denies(find('access', path), bits), 'access', path))(
      given,
      toMode(mode),
    ),
  chmod: writing((path, mode) => overlay.setAttributes(find('chmod', path), mode)),
  chown: chownWith('chown'),
  copyFile(source, destination, given) {
    const [from, to, mode] = [toPath(source), toPath(destination), toMode(given)];
    if (mode & COPYFILE_FICLONE_FORCE) unmodelled('cloning a file');
    const work = single([from], [to], () => copy(from, to, Boolean(mode & COPYFILE_EXCL)));
    return { ...work, indivisible: 'the copying of a file' };
  },
  existsSync: reading((path) => typeof overlay.find(path) !== 'string'),
  internalModuleStat: reading((path) => {
    const inode = overlay.find(path);
    return typeof inode === 'string' ? errnoOf(inode) : Number(inode.kind === 'directory');
  }),
  lchown: chownWith('lchown'),
  link: moveWith('link'),
  lstat: statWith('lstat'),
  lutimes: writing((path) => overlay.setAttributes(find('lutime', path))),
  mkdir,
  mkdtemp,
  readdir: reading(readDirectory),
  readdirRecursive: (...args) => ({
    ...reading(readTree)(...args),
    indivisible: 'a recursive listing',
    mayTakeMore: true,
  }),
  readlink: reading((path, encoding) => {
    const { target } = must(overlay.find(path, false), 'readlink', path);
    if (target === undefined) throw failure('EINVAL', 'readlink', path);
    return encodeName(toPath(target), encoding);
  }),
  realpath: reading((path, encoding) => {
    // The C library shortens it step by step, so the kernel's limit does not apply to the whole.
    if (overlay.isTooLong(path)) unmodelled('realpath of so long a path');
    return encodeName(find('realpath', path).path, encoding);
  }),
  rename: moveWith('rename'),
  rmdir: writing(entries.removeDirectory),
  rmSync(path, _retries, isRecursive) {
    const isLink = Object(overlay.find(toPath(path), false)).kind === 'link';
    if (isLink && !host.has('rm_sync_takes_links')) host.deviate('rmSync of a symbolic link');
    return {
      ...entries.removal(toPath(path)),
      // For a file, the one call that matters is unlink.
      ...(isRecursive ? {} : { indivisible: undefined }),
      finish: (error) => (error ? unmodelled('fs.rmSync failing') : undefined),
    };
  },
  stat: statWith('stat'),
  symlink: (target, given) =>
    writing((path) => entries.makeLink(toPath(target), path), Route.EITHER)(given),
  unlink: writing(entries.unlink, Route.EITHER),
  utimes: writing((path) => overlay.setAttributes(find('utime', path))),
};
