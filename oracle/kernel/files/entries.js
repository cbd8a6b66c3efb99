'use strict';
// The system calls that list, make, move and remove directory entries. Each throws its failure.

const host = require('../../engine/host');
const { unmodelled } = require('../../engine/unmodelled');
const { forgetNewest } = require('./descriptors');
const { failure, must } = require('./failure');
const { Route, runNow, single, trip } = require('./jobs');
const overlay = require('./overlay');

/** @typedef {InstanceType<typeof overlay.Inode>} Inode */
/** @typedef {import('./jobs').Steps<void>} Steps */

/** That every file system takes for a symbolic link. */
const LONGEST_TARGET = 1023;

/** @param {string} path One to change, so not a dot, nor the root, nor a link's target. */
function requireEntry(path) {
  const link = path.endsWith('/') && overlay.find(path.replace(/\/+$/, ''), false);
  const throughLink = typeof link === 'object' && link.kind === 'link';
  if (throughLink || /(^|\/)\.\.?\/*$|^\/+$/.test(path))
    unmodelled(`a change to the entry ${path}`);
  return path;
}

/** @type {(path: string, syscall?: string) => Inode} */
function openDirectory(path, syscall = 'scandir') {
  const inode = must(overlay.find(path), syscall, path);
  must(inode.kind === 'directory' ? overlay.denies(inode, 4) : 'ENOTDIR', syscall, path);
  return inode;
}

/** @param {Inode} directory Its names come sorted by their bytes, as libuv sorts them. */
function namesIn(directory) {
  const names = must(overlay.list(directory), 'scandir', directory.path);
  if (names.some((name) => /[\ue000-\uffff]/.test(name))) unmodelled(`a name in ${directory.path}`);
  return names.sort();
}

/** @type {(directory: Inode, name: string) => Inode} */
function entryOf(directory, name) {
  const inode = overlay.child(directory, name);
  return inode && typeof inode === 'object' ? inode : unmodelled(`the type of ${name}`);
}

/** @param {string} path */
function unlink(path) {
  must(overlay.unlink(requireEntry(path)), 'unlink', path);
}

/** @param {string} path */
function removeDirectory(path) {
  const entry = must(overlay.locate(requireEntry(path), false), 'rmdir', path);
  if (!entry.inode) throw failure('ENOENT', 'rmdir', path);
  if (entry.inode.kind !== 'directory') throw failure('ENOTDIR', 'rmdir', path);
  must(namesIn(entry.inode).length ? 'ENOTEMPTY' : overlay.place(entry, null), 'rmdir', path);
}

/**
 * Runs steps side by side, so that they take as many trips as the longest.
 * @param {Steps[]} branches Each trip of each is one call.
 * @returns {Steps}
 */
function* together(branches) {
  const resume = (/** @type {Steps[]} */ all) => all.filter((steps) => !steps.next().done);
  for (let live = resume(branches); live.length > 0; live = resume(live))
    yield* trip(() => resume(live), Route.EITHER);
}

/** @type {(path: string) => Steps} With the calls that Node's library makes. */
function* removeTree(path) {
  const inode = yield* trip(() => overlay.find(path, false), Route.RING);
  if (inode === 'ENOENT') return;
  if (must(inode, 'lstat', path).kind !== 'directory')
    return yield* trip(() => unlink(path), Route.EITHER);
  if (namesIn(openDirectory(path)).length > 0) {
    yield* trip(() => 'the first rmdir, which fails');
    const names = yield* trip(() => namesIn(openDirectory(path)));
    yield* together(names.map((name) => removeTree(`${path}/${name}`)));
  }
  yield* trip(() => removeDirectory(path));
}

/** @type {(path: string) => import('./jobs').Work<void>} The path need not exist. */
const removal = (path) => ({
  reads: [],
  writes: [path],
  steps: () => removeTree(path),
  rehearsable: true,
  indivisible: 'a recursive removal',
  mayTakeMore: true,
});

/** @type {(moved: Inode, target: import('./overlay').Entry) => string | undefined} */
function obstacleToMove(moved, { directory, inode: replaced }) {
  if (`${directory.path}/`.startsWith(`${moved.path}/`)) return 'EINVAL';
  if (!replaced) return overlay.denies(directory, 2);
  if (moved.path.startsWith(`${replaced.path}/`)) return 'ENOTEMPTY';
  if (replaced.kind !== 'directory') return moved.kind === 'directory' ? 'ENOTDIR' : undefined;
  if (moved.kind !== 'directory') return 'EISDIR';
  return namesIn(replaced).length ? 'ENOTEMPTY' : undefined;
}

/** @type {(inode: Inode) => Inode} The nearest directory that is on the real file system. */
const realDirectory = (inode) =>
  inode.real || !inode.parent ? inode : realDirectory(inode.parent);

/** @type {(syscall: 'rename' | 'link', from: string, to: string) => void} */
function moveOrLink(syscall, from, to) {
  if (to.endsWith('/')) unmodelled(`a ${syscall} to a path that ends in "/"`);
  const [source, target] = [from, to].map((path) =>
    must(overlay.locate(requireEntry(path), false), syscall, from, to),
  );
  const inode = must(source.inode ?? 'ENOENT', syscall, from, to);
  if (realDirectory(source.directory) !== realDirectory(target.directory))
    unmodelled(`a ${syscall} between directories that may be on different devices`);
  let obstacle;
  if (syscall === 'link') {
    host.doubt('a file with two names is not modelled');
    obstacle = target.inode ? 'EEXIST' : inode.kind === 'directory' ? 'EPERM' : undefined;
  } else {
    if (inode === target.inode) return;
    target.inode?.doubtOtherNames();
    obstacle = obstacleToMove(inode, target) ?? overlay.place(source, null);
  }
  must(obstacle ?? overlay.place(target, inode), syscall, from, to);
}

/** @type {(target: string, path: string) => void} */
function makeLink(target, path) {
  if (!target || host.byteLength(target) > LONGEST_TARGET || path.endsWith('/'))
    unmodelled('such a symbolic link');
  must(overlay.create(path, 'link'), 'symlink', target, path).target = target;
}

/** @type {(inode: Inode, user: number, group: number) => void} */
function changeOwner(inode, user, group) {
  if ((user & group) !== -1 || inode.mode & 0o6000) unmodelled("a change of a file's owner");
  overlay.setAttributes(inode);
}

/** @param {string} path Gives a code on failure. */
function findToWatch(path) {
  const inode = runNow(single([path], [], () => overlay.find(path)));
  forgetNewest();
  return typeof inode === 'string' ? inode : (overlay.denies(inode, 4) ?? inode);
}

/** @param {number} [mask] A new one races with whatever is making a file. */
function umask(mask) {
  const user = overlay.mount();
  const before = user.umask;
  if (mask !== undefined) runNow(single([], ['/'], () => (user.umask = mask & 0o777)));
  return before;
}

module.exports = {
  changeOwner,
  entryOf,
  findToWatch,
  makeLink,
  moveOrLink,
  namesIn,
  openDirectory,
  removal,
  removeDirectory,
  umask,
  unlink,
};
