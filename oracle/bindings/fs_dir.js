'use strict';
// Directories that are read entry by entry.

const host = require('../engine/host');

// The library loads this while it boots, before the kernel may be.
const entries = () => require('../kernel/files/entries');
const jobs = () => require('../kernel/files/jobs');
const requests = () => require('./fs/requests');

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
    this.#names ??= entries().namesIn(this.#directory);
    if (this.#names.length === 0) return null;
    return this.#names.splice(0, count).flatMap((name) => {
      const type = require('./fs/stats').typeOf(entries().entryOf(this.#directory, name));
      return [requests().encodeName(name, encoding), type];
    });
  }

  /** @param {any[]} args */
  read(...args) {
    const work = jobs().single([this.#directory], [], () => this.#next(args[0], args[1]));
    return requests().perform(() => work, args, 2);
  }

  /** @param {any[]} args */
  close(...args) {
    return requests().perform(() => jobs().single([], [], () => {}), args, 0);
  }
}

/** @type {Call} */
function open(given) {
  const path = requests().toPath(given);
  require('../kernel/files/descriptors').forgetNewest();
  return jobs().single([path], [], () => new DirHandle(entries().openDirectory(path, 'opendir')));
}

module.exports = {
  DirHandle,
  opendir: (/** @type {any[]} */ ...args) => requests().perform(open, args, 2),
  /** @param {unknown} path Its error does not name it. */
  opendirSync(path) {
    try {
      return requests().perform(open, [path], 1);
    } catch (error) {
      throw require('../kernel/files/failure').failure(/** @type {any} */ (error).code, 'opendir');
    }
  },
};
