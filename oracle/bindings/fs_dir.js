'use strict';
// Directories that are read entry by entry.

const host = require('../engine/host');
const entries = require('../kernel/files/entries');
const { failure } = require('../kernel/files/failure');
const { single } = require('../kernel/files/jobs');
const { encodeName, perform, toPath } = require('./fs/requests');
const { typeOf } = require('./fs/stats');

/** @typedef {import('./fs/requests').Call} Call */

class DirHandle {
  #directory;
  /** @type {string[] | undefined} Those that are left. */
  #names;

  /** @param {InstanceType<typeof import('../kernel/files/overlay').Inode>} directory */
  constructor(directory) {
    this.#directory = directory;
    host.makeOpaque(this, 'a directory handle');
  }

  /** @type {(encoding: unknown, count: number) => unknown[] | null} Names and types in turn. */
  #next(encoding, count) {
    host.doubt("the order of a directory's entries is not modelled");
    this.#names ??= entries.namesIn(this.#directory);
    const batch = this.#names.splice(0, count);
    const typeAt = (/** @type {string} */ name) => typeOf(entries.entryOf(this.#directory, name));
    return batch.length ? batch.flatMap((name) => [encodeName(name, encoding), typeAt(name)]) : null;
  }

  /** @param {any[]} args */
  read(...args) {
    return perform(() => single([this.#directory], [], () => this.#next(args[0], args[1])), args, 2);
  }

  /** @param {any[]} args */
  close(...args) {
    return perform(() => single([], [], () => {}), args, 0);
  }
}

/** @type {Call} */
function open(given) {
  const path = toPath(given);
  require('../kernel/files/descriptors').forgetNewest();
  return single([path], [], () => new DirHandle(entries.openDirectory(path, 'opendir')));
}

module.exports = {
  DirHandle,
  opendir: (/** @type {any[]} */ ...args) => perform(open, args, 2),
  /** @param {unknown} path Its error does not name it. */
  opendirSync(path) {
    try {
      return perform(open, [path], 1);
    } catch (error) {
      throw failure(/** @type {any} */ (error).code, 'opendir');
    }
  },
};
