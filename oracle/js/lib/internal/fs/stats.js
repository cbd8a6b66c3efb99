'use strict';
// What stat and readdir say about a file.

const { markOpaque } = require('../opaque');
const { lacks, unmodelled } = require('../unmodelled');

/** @typedef {InstanceType<typeof import('./overlay').Inode>} Inode */

class Described {
  #kind;

  /** @param {Inode} inode */
  constructor(inode) {
    this.#kind = inode.kind;
    if (inode.kind === 'device') unmodelled(`the special file ${inode.path}`);
  }

  isFile() {
    return this.#kind === 'file';
  }

  isDirectory() {
    return this.#kind === 'directory';
  }

  isSymbolicLink() {
    return this.#kind === 'link';
  }

  isSocket() {
    return this.#kind === 'socket';
  }

  isFIFO() {
    return false;
  }

  isBlockDevice() {
    return false;
  }

  isCharacterDevice() {
    return false;
  }
}
markOpaque(Described.prototype, 'a description of a file');

class Stats extends Described {
  /** @param {Inode} inode */
  constructor(inode) {
    super(inode);
    const size = inode.kind === 'file' ? (inode.data?.length ?? inode.real?.size) : undefined;
    // The size of a directory depends on the file system, and a new file's mode on the umask.
    for (const [name, value] of Object.entries({ size, mode: inode.real?.mode })) {
      if (value !== undefined) Object.defineProperty(this, name, { value, enumerable: true });
    }
  }
}
lacks(
  Stats.prototype,
  'fs.Stats',
  `size mode dev ino nlink uid gid rdev blksize blocks toJSON
   atime mtime ctime birthtime atimeMs mtimeMs ctimeMs birthtimeMs`,
);

class Dirent extends Described {
  /** @param {Inode} inode */
  constructor(inode) {
    super(inode);
    this.name = inode.name;
  }
}
lacks(Dirent.prototype, 'fs.Dirent', 'path parentPath toJSON');

module.exports = { Dirent, Stats };
