'use strict';
// The system calls on an open file.

const { countOpened } = require('../../core/handle');
const { err, out } = require('../../core/output');
const host = require('../../engine/host');
const { unmodelled } = require('../../engine/unmodelled');
const { failure, must } = require('./failure');
const overlay = require('./overlay');

const { change } = overlay;
const [O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL] = [0, 1, 2, 0o100, 0o200];
const [O_TRUNC, O_APPEND] = [0o1000, 0o2000];
/** O_NOCTTY, O_NONBLOCK, O_SYNC and O_CLOEXEC make no difference that a program can see. */
const HARMLESS = 0o400 | 0o4000 | 0o4010000 | 0o2000000;
const ACCESS = O_WRONLY | O_RDWR;
const KNOWN = ACCESS | O_CREAT | O_EXCL | O_TRUNC | O_APPEND | HARMLESS;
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

/** Rises when Node opens descriptors itself: for a handle, and with its first standard stream. */
const ownDescriptors = () => countOpened() + Number(!out.blocks) + Math.sign(err.pipe.total);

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
    /** From the call of close on, since the pool may free the number at any moment. */
    this.isGivenUp = false;
    /** @type {number | undefined} */
    this.closedAt = undefined;
    /** @type {number | undefined} For the jobs on it, so that their ids depend on nothing else. */
    this.jobId = undefined;
    /** See bindings/fs/whole-files.js. */
    this.isStandIn = false;
  }

  /** @param {string} syscall */
  requireOpen(syscall) {
    if (!this.closed) return;
    if ((this.closedAt ?? ownDescriptors()) !== ownDescriptors())
      host.doubt('whether the number of a closed descriptor is in use again is not modelled');
    throw failure('EBADF', syscall);
  }

  /**
   * @param {number} length
   * @param {number | null} position Null for the current one, which then moves.
   */
  read(length, position) {
    this.requireOpen('read');
    if ((this.flags & ACCESS) === O_WRONLY) throw failure('EBADF', 'read');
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
    this.requireOpen('write');
    if ((this.flags & ACCESS) === O_RDONLY) throw failure('EBADF', 'write');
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
    change(this, 'closedAt', ownDescriptors());
  }
}

/** @type {(path: string, flags: number, mode?: number) => OpenFile | string} */
function tryOpen(path, flags, mode = 0o666) {
  if (flags & ~KNOWN || (flags & ACCESS) === ACCESS) unmodelled(`opening with the flags ${flags}`);
  const replacesWhatever = (flags & (O_CREAT | O_TRUNC | O_EXCL)) === (O_CREAT | O_TRUNC);
  const attempt = () => openInode(path, flags, mode);
  return replacesWhatever ? overlay.blindly(attempt) : attempt();
}

/** @type {typeof tryOpen} */
function openInode(path, flags, mode) {
  const inode = overlay.find(path, !(flags & O_EXCL && flags & O_CREAT));
  if (flags & O_CREAT && path.endsWith('/')) unmodelled('creating a file whose path ends in "/"');
  if (inode === 'ENOENT' && flags & O_CREAT) {
    const created = overlay.create(path, 'file', mode, true);
    return typeof created === 'string' ? created : new OpenFile(created, flags);
  }
  if (typeof inode === 'string') return inode;
  if (flags & O_CREAT && flags & O_EXCL) return 'EEXIST';
  if (inode.kind === 'socket') return 'ENXIO';
  if (inode.kind === 'directory' && flags & (ACCESS | O_CREAT | O_TRUNC)) return 'EISDIR';
  if (inode.kind !== 'file' && inode.kind !== 'directory') unmodelled(`the special file ${path}`);
  const denied = overlay.denies(inode, [4, 2, 6][flags & ACCESS] | (flags & O_TRUNC ? 2 : 0));
  if (denied) return denied;
  const file = new OpenFile(inode, flags);
  if (flags & O_TRUNC) file.replace(new Uint8Array(0));
  return file;
}

/** @type {(path: string, flags: number, mode?: number) => OpenFile} */
const open = (path, flags, mode) => must(tryOpen(path, flags, mode), 'open', path);

/** @type {(from: string, to: string, isExclusive: boolean) => void} */
function copy(from, to, isExclusive) {
  const { inode } = must(tryOpen(from, O_RDONLY), 'copyfile', from, to);
  if (inode.kind !== 'file') unmodelled('copying a directory');
  const flags = O_WRONLY | O_CREAT | (isExclusive ? O_EXCL : 0);
  const made = must(tryOpen(to, flags), 'copyfile', from, to);
  overlay.setAttributes(made.inode, inode.mode);
  made.replace(overlay.contents(inode).slice());
}

/** @param {number} flags Whether to open a file with them may change it. */
const mayChange = (flags) => (flags & (O_CREAT | O_TRUNC)) !== 0;

module.exports = { OpenFile, copy, mayChange, open, sizeOf };
