'use strict';
// The file system as the program sees it: the real one, read on demand, under changes that are
// kept in memory. Like the host, a function reports failure as a code such as 'ENOENT'.

const { disk, loadLeftovers } = require('../../core/modules/source');
const host = require('../../engine/host');
const { unmodelled } = require('../../engine/unmodelled');

/** @typedef {'file' | 'directory' | 'socket' | 'link' | 'device'} Kind */

/**
 * Where a path leads.
 * @typedef {object} Entry
 * @property {Inode} directory
 * @property {string} name
 * @property {Inode | null} inode Null if the directory has no such entry.
 */

/** @type {Record<string, number>} The type bits of a mode. */
const TYPES = { file: 0o100000, directory: 0o040000, socket: 0o140000, link: 0o120000 };
const MOST_LINKS = 40;
const SET_GROUP = 0o2000;
const NAME_MAX = 255;
const PATH_MAX = 4095;

/** What these hold describes the process that reads them, or changes by itself. */
const VOLATILE = new Set(['/dev', '/proc', '/sys']);

/** @type {ReturnType<typeof loadLeftovers>} */
let leftovers;
/** @type {ReturnType<typeof host.user>} */
let user;

class Inode {
  /**
   * @param {Kind} kind
   * @param {Inode | null} parent
   * @param {string} name
   */
  constructor(kind, parent, name) {
    this.kind = kind;
    /** An inode that was removed remembers its last place. */
    this.parent = parent;
    this.name = name;
    /** @type {host.Status & { path: string } | undefined} The real file below. */
    this.real = undefined;
    /** @type {number | undefined} Unset while they are a real file's. */
    this.permissions = undefined;
    /** @type {string | undefined} For a symbolic link. */
    this.target = undefined;
    /** @type {Uint8Array | undefined} Unset while a real file has not been read. */
    this.data = undefined;
    /** @type {Record<string, Inode | null>} The entries looked up or changed so far. */
    this.entries = Object.create(null);
    /** @type {unknown} For a socket: whatever its creator keeps there. */
    this.owner = undefined;
    this.rewritten = false;
    this.watchers = 0;
  }

  get mode() {
    const type = TYPES[this.kind] ?? unmodelled(`the special file ${this.path}`);
    return type | (this.permissions ?? Number(this.real?.mode) & 0o7777);
  }

  /** @returns {string} */
  get path() {
    return this.parent ? `${this.parent.parent ? this.parent.path : ''}/${this.name}` : '/';
  }

  /** The overlay takes each hard link for a file of its own. */
  doubtOtherNames() {
    if (this.real?.hasOtherNames) host.doubt('a file with two names is not modelled');
  }
}

const root = new Inode('directory', null, '');

/** Precedes the first look-up. This file is loaded for the image, when no machine is known. */
function mount() {
  if (user) return user;
  user = host.user();
  root.real = { path: '/', mode: 0o040755, size: 0, isOwn: user.isRoot };
  leftovers = loadLeftovers();
  disk.isChanged = isChanged;
  return user;
}

/** @type {(() => void)[] | undefined} */
let journal;

/**
 * Every change goes through here, so that rehearse() can take it back.
 * @template {object} T
 * @template {keyof T} K
 * @param {T} target
 * @param {K} key
 * @param {T[K]} value
 */
function change(target, key, value) {
  const before = target[key];
  journal?.push(() => void (target[key] = before));
  target[key] = value;
}

/**
 * Runs `action` and undoes its changes.
 * @template T
 * @param {() => T} action
 */
function rehearse(action) {
  /** @type {(() => void)[]} */
  const undo = (journal = []);
  const result = action();
  journal = undefined;
  for (const step of undo.reverse()) step();
  return result;
}

/** @param {...(Inode | null)} inodes What is about to change. */
function requireUnwatched(...inodes) {
  if (inodes.some((inode) => inode?.watchers)) unmodelled('a change to a watched file');
}

/**
 * @param {Inode} directory
 * @param {string} name
 * @returns {Inode | null | string}
 */
function child(directory, name) {
  if (directory.permissions !== undefined && denies(directory, 1)) return 'EACCES';
  if (name === '.') return directory;
  if (name === '..') return directory.parent ?? directory;
  const inode = name in directory.entries ? directory.entries[name] : readEntry(directory, name);
  if (typeof inode === 'string') return inode;
  leftovers?.lookUp(directory, name, inode);
  return (directory.entries[name] = inode);
}

/**
 * What the real file system has under a name.
 * @param {Inode} directory
 * @param {string} name
 * @returns {Inode | null | string}
 */
function readEntry(directory, name) {
  if (host.byteLength(name) > NAME_MAX) return 'ENAMETOOLONG';
  if (!directory.real) return null;
  const path = `${directory === root ? '' : directory.real.path}/${name}`;
  if (VOLATILE.has(directory.real.path) && path !== '/dev/shm') unmodelled(`the file ${path}`);
  const found = host.stat(path, false);
  if (found === 'ENOENT') return null;
  if (typeof found === 'string') return found;
  const kind = Object.keys(TYPES).find((each) => TYPES[each] === (found.mode & 0o170000));
  const inode = new Inode(/** @type {Kind} */ (kind ?? 'device'), directory, name);
  inode.real = { path, ...found };
  if (inode.kind === 'link') inode.target = host.readLink(path);
  return inode;
}

/**
 * Runs a look-up whose result makes no difference to the program.
 * @template T
 * @param {() => T} action
 */
function blindly(action) {
  mount();
  return leftovers ? leftovers.blindly(action) : action();
}

/** @param {Inode} file Its contents are about to change. */
function beforeRewrite(file) {
  requireUnwatched(file, file.parent);
  file.doubtOtherNames();
  leftovers?.rewrite(file);
}

/** @param {string} path */
const isTooLong = (path) => host.byteLength(path) > PATH_MAX;

/** @param {string} path */
const absolute = (path) => (path[0] === '/' ? path : `${host.directory()}/${path}`);

/**
 * @param {string} path
 * @param {boolean} followLast Whether a symbolic link at the end is followed.
 * @param {Inode} [start] Where a link's relative target begins.
 * @param {{ left: number }} [links] How many more may be followed.
 * @returns {Entry | string}
 */
function locate(path, followLast, start, links = { left: MOST_LINKS }) {
  mount();
  if (path === '') return 'ENOENT';
  if (isTooLong(path)) return 'ENAMETOOLONG';
  const names = (start ? path : absolute(path)).split('/');
  const first = start && path[0] !== '/' ? start : root;
  /** @type {Entry | string} */
  let entry = { directory: first, name: '.', inode: first };
  for (let index = 0; index < names.length; index++) {
    const name = names[index];
    if (name === '') continue;
    /** @type {Inode | null} */
    const directory = entry.inode;
    if (directory?.kind !== 'directory') return directory ? 'ENOTDIR' : 'ENOENT';
    const inode = child(directory, name);
    if (typeof inode === 'string') return inode;
    const follows = followLast || index < names.length - 1;
    if (!follows || inode?.target === undefined) entry = { directory, name, inode };
    else entry = links.left-- > 0 ? locate(inode.target, true, directory, links) : 'ELOOP';
    if (typeof entry === 'string') return entry;
  }
  const notDirectory = entry.inode && entry.inode.kind !== 'directory';
  return notDirectory && path.endsWith('/') ? 'ENOTDIR' : entry;
}

/**
 * @param {string} path
 * @param {boolean} [followLast]
 * @returns {Inode | string}
 */
function find(path, followLast = true) {
  const entry = locate(path, followLast);
  return typeof entry === 'string' ? entry : (entry.inode ?? 'ENOENT');
}

/**
 * One spelling for all the paths that lead to a place, whether anything is there or not. A path
 * through a symbolic link depends on several places, and is spelled as the root, which covers all.
 * @param {string} path
 * @returns {string}
 */
function canonical(path) {
  const links = { left: MOST_LINKS };
  const entry = blindly(() => locate(path, true, undefined, links));
  if (links.left < MOST_LINKS) return '/';
  if (typeof entry !== 'string' && entry.inode) return entry.inode.path;
  const [, above, name] = /^(.*\/)([^/]+)\/*$/s.exec(absolute(path)) ?? [];
  return name === undefined ? '/' : `${canonical(above).replace(/\/$/, '')}/${name}`;
}

/**
 * @param {Inode} inode
 * @param {number} mode As for access(2).
 * @returns {string | undefined} Why not.
 */
function denies({ real, permissions, kind }, mode) {
  if (permissions === undefined) return host.access(String(real?.path), mode);
  const ofRoot = kind === 'directory' || permissions & 0o111 ? 7 : 6;
  return mode & ~(user.isRoot ? ofRoot : permissions >> 6) ? 'EACCES' : undefined;
}

/**
 * Notes a change that only an inode's owner may make, such as to its times.
 * @param {Inode} inode
 * @param {number} [permissions]
 */
function setAttributes(inode, permissions) {
  if (inode.real?.isOwn === false) unmodelled(`a change to ${inode.path}, which is another user's`);
  requireUnwatched(inode, inode.parent);
  inode.doubtOtherNames();
  leftovers?.setAttributes(inode);
  if (permissions !== undefined) change(inode, 'permissions', permissions & 0o7777);
}

/**
 * Puts an inode at an entry, or empties the entry.
 * @param {Entry} entry
 * @param {Inode | null} inode
 * @returns {string | undefined}
 */
function place({ directory, name, inode: before }, inode) {
  const denied = denies(directory, 2);
  if (denied) return denied;
  requireUnwatched(directory, before);
  leftovers?.place(directory, name, inode);
  change(directory.entries, name, inode);
  if (inode) {
    change(inode, 'parent', directory);
    change(inode, 'name', name);
  }
  return undefined;
}

/**
 * @param {string} path
 * @param {Kind} kind
 * @param {number} [mode]
 * @param {boolean} [followLast]
 * @returns {Inode | string} 'EEXIST' if the path is taken.
 */
function create(path, kind, mode = 0o777, followLast = false) {
  const entry = locate(kind === 'directory' ? path.replace(/(?<=.)\/+$/s, '') : path, followLast);
  if (typeof entry === 'string') return entry;
  if (entry.inode) return 'EEXIST';
  const inode = new Inode(kind, entry.directory, entry.name);
  inode.data = new Uint8Array(0);
  inode.permissions = kind === 'link' ? mode : mode & 0o7777 & ~user.umask;
  if (kind === 'directory')
    inode.permissions = (inode.permissions & 0o1777) | (entry.directory.mode & SET_GROUP);
  return place(entry, inode) ?? inode;
}

/**
 * Removes anything but a directory, as unlink(2) does.
 * @param {string} path
 * @returns {string | undefined}
 */
function unlink(path) {
  const entry = locate(path, false);
  if (typeof entry === 'string') return entry;
  if (!entry.inode) return 'ENOENT';
  return entry.inode.kind === 'directory' ? 'EISDIR' : place(entry, null);
}

/**
 * @param {Inode} directory
 * @returns {string[] | string} The names in it, in no order.
 */
function list(directory) {
  const { real, entries } = directory;
  if (real && VOLATILE.has(real.path)) unmodelled(`the directory ${real.path}`);
  leftovers?.list(directory);
  const below = real ? host.readDirectory(real.path) : [];
  if (typeof below === 'string') return below;
  return [...new Set([...below, ...Object.keys(entries)])].filter((name) => entries[name] !== null);
}

/**
 * @param {Inode} file
 * @returns {Uint8Array}
 */
function contents(file) {
  if (file.data) return file.data;
  const bytes = host.readFile(file.real?.path ?? '');
  if (typeof bytes === 'string') return unmodelled(`reading ${file.path} (${bytes})`);
  return (file.data = new Uint8Array(bytes));
}

/** @param {string} path */
function isChanged(path) {
  const inode = blindly(() => find(path));
  if (typeof inode === 'string') return typeof host.stat(path, true) !== 'string';
  const { path: target } = Object(host.realPath(path));
  return inode.rewritten || inode.real?.path !== inode.path || target !== inode.path;
}

module.exports = {
  Inode,
  beforeRewrite,
  blindly,
  canonical,
  change,
  child,
  contents,
  create,
  denies,
  find,
  isTooLong,
  list,
  locate,
  mount,
  place,
  rehearse,
  setAttributes,
  unlink,
};
