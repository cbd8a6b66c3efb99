'use strict';
// The system calls on an open file.

const host = require('../../engine/host');
const { unmodelled } = require('../../engine/unmodelled');
const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND } = require('./constants');
const { failure, must } = require('./failure');
const overlay = require('./overlay');

const { change } = overlay;
const ACCESS = O_WRONLY | O_RDWR;
const LARGEST_FILE = 2 ** 28;

/** @param {InstanceType<typeof overlay.Inode>} file */
const sizeOf = (file) => file.data?.length ?? file.real?.size ?? 0;

/**
 * Spare room at the end keeps a run of appends linear.
 * @param {Uint8Array} data
 * @param {number} size
 */
function grown(data, size) {
  if (size > LARGEST_FILE) unmodelled(`a file of more than ${LARGEST_FILE} bytes`);
  if (size <= data.buffer.byteLength) {
    return new Uint8Array(data.buffer, 0, size).fill(0, data.length);
  }
  // The room follows from the size alone, or it would keep histories from merging.
  const larger = new Uint8Array(new ArrayBuffer(2 ** (32 - Math.clz32(size - 1))), 0, size);
  larger.set(data);
  return larger;
}

class OpenFile {
  /**
   * @param {InstanceType<typeof overlay.Inode>} inode
   * @param {number} flags
   */
  constructor(inode, flags) {
    this.inode = inode;
    this.flags = flags;
    this.position = 0;
    this.closed = false;
    /** @type {number | undefined} For the jobs on it, so that their ids depend on nothing else. */
    this.jobId = undefined;
    /** @type {number | undefined} */
    this.number = undefined;
    this.numberIsPutOff = false;
  }

  /** @param {string} syscall */
  requireOpen(syscall) {
    if (this.closed) throw failure('EBADF', syscall);
  }

  /**
   * @param {number} length
   * @param {number | null} position Null for the current one, which then moves.
   */
  read(length, position) {
    if (this.closed || (this.flags & ACCESS) === O_WRONLY) throw failure('EBADF', 'read');
    if (this.inode.kind === 'directory') throw failure('EISDIR', 'read');
    const start = position ?? this.position;
    const bytes = overlay.contents(this.inode).slice(start, start + length);
    if (position === null) change(this, 'position', start + bytes.length);
    return bytes;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number | null} position
   */
  write(bytes, position) {
    if (this.closed || (this.flags & ACCESS) === O_RDONLY) throw failure('EBADF', 'write');
    if (bytes.length === 0) return 0;
    const before = overlay.contents(this.inode);
    const start = this.flags & O_APPEND ? before.length : (position ?? this.position);
    const end = start + bytes.length;
    // What is there is never written over, so that a rehearsal can be undone.
    const kept = start < before.length ? before.slice() : before;
    const after = grown(kept, Math.max(end, before.length));
    after.set(bytes, start);
    this.replace(after);
    if (position === null) change(this, 'position', end);
    return bytes.length;
  }

  /** @param {number} size */
  truncate(size) {
    this.requireOpen('ftruncate');
    if ((this.flags & ACCESS) === O_RDONLY) throw failure('EINVAL', 'ftruncate');
    const before = size === 0 ? new Uint8Array(0) : overlay.contents(this.inode);
    this.replace(size <= before.length ? before.slice(0, size) : grown(before, size));
  }

  /** @param {Uint8Array} data */
  replace(data) {
    overlay.beforeRewrite(this.inode);
    change(this.inode, 'data', data);
    change(this.inode, 'rewritten', true);
  }

  close() {
    this.requireOpen('close');
    change(this, 'closed', true);
  }
}

/**
 * @param {string} path
 * @param {number} flags
 * @returns {OpenFile | string}
 */
function tryOpen(path, flags) {
  const replacesWhatever = (flags & (O_CREAT | O_TRUNC | O_EXCL)) === (O_CREAT | O_TRUNC);
  return replacesWhatever ? overlay.blindly(() => openInode(path, flags)) : openInode(path, flags);
}

/** @type {typeof tryOpen} */
function openInode(path, flags) {
  const inode = overlay.find(path, !(flags & O_EXCL));
  if (flags & O_CREAT && path.endsWith('/')) unmodelled('creating a file whose path ends in "/"');
  if (inode === 'ENOENT' && flags & O_CREAT) {
    const created = overlay.create(path, 'file');
    return typeof created === 'string' ? created : new OpenFile(created, flags);
  }
  if (typeof inode === 'string') return inode;
  if (flags & O_CREAT && flags & O_EXCL) return 'EEXIST';
  if (inode.kind === 'socket') return 'ENXIO';
  if (inode.kind === 'directory' && flags & (ACCESS | O_CREAT)) return 'EISDIR';
  if (inode.kind !== 'file' && inode.kind !== 'directory') unmodelled(`the special file ${path}`);
  const denied = overlay.denies(inode, [4, 2, 6][flags & ACCESS]);
  if (denied) return denied;
  const file = new OpenFile(inode, flags);
  if (flags & O_TRUNC) file.replace(new Uint8Array(0));
  return file;
}

/**
 * @param {string} path
 * @param {number} flags
 */
const open = (path, flags) => must(tryOpen(path, flags), 'open', path);

/** @type {Map<number, OpenFile>} */
const descriptors = new Map();
let newest = -1;
let putOff = 0;
let lastJobId = 64;

const newJobId = () => ++lastJobId;

/**
 * Gives a file the number by which the program knows it. Real numbers depend on what else the
 * process has open.
 * @param {OpenFile} file
 */
function numberFor(file) {
  if (file.number !== undefined) return file.number;
  if (file.numberIsPutOff && (putOff > 1 || descriptors.size > 0))
    host.doubt("how a file stream's descriptor compares with others is not modelled");
  file.number = (host.vary('the number of a file descriptor') ? 101 : 20) + descriptors.size;
  file.jobId ??= newJobId();
  descriptors.set(file.number, file);
  if (!file.numberIsPutOff) newest = file.number;
  return file.number;
}

/** @param {OpenFile} file One that has just been opened, and may be given its number later. */
function putOffNumber(file) {
  file.numberIsPutOff = true;
  putOff++;
  newest = -1;
}

/** @param {unknown} fd */
function fileOf(fd) {
  const file = descriptors.get(/** @type {number} */ (fd));
  if (!file) return unmodelled('a file descriptor that the program did not open');
  if (file.closed && fd !== newest) unmodelled('a closed descriptor whose number may be reused');
  return file;
}

module.exports = { OpenFile, fileOf, newJobId, numberFor, open, putOffNumber, sizeOf, tryOpen };
