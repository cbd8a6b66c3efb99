'use strict';
// fs.watch, on files that do not change: the overlay ends a run that changes a watched one. The
// library announces the close from a tick (watcher-close-tick).

const host = require('../engine/host');
const { Handle, Kind } = require('../core/handle');
const { ASYNC_ID } = require('./async_wrap');

class FSEvent {
  /** @type {InstanceType<typeof Handle> | undefined} */
  #handle;
  /** @type {{ watchers: number } | undefined} */
  #inode;

  constructor() {
    host.makeOpaque(this, 'a file watcher');
  }

  get initialized() {
    return this.#inode !== undefined;
  }

  /** @type {(path: string, isPersistent: boolean) => number} */
  start(given, isPersistent) {
    const { runNow, single } = require('../kernel/files/jobs');
    const overlay = require('../kernel/files/overlay');
    const { errnoOf } = require('../kernel/files/failure');
    const path = require('./fs/requests').toPath(given);
    const inode = runNow(single([path], [], () => overlay.find(path)));
    const found = typeof inode === 'string' ? inode : (overlay.denies(inode, 4) ?? inode);
    require('../kernel/files/descriptors').forgetNewest();
    this.#handle = new Handle(Kind.DESCRIPTOR, {});
    if (typeof found === 'string') {
      this.close();
      return errnoOf(found);
    }
    (this.#inode = found).watchers++;
    this.#handle.setActive(true);
    if (isPersistent !== true) this.unref();
    return 0;
  }

  close() {
    if (this.#inode) this.#inode.watchers--;
    this.#inode = undefined;
    this.#handle?.close();
  }

  ref() {
    this.#handle?.setRef(true);
  }

  unref() {
    this.#handle?.setRef(false);
  }

  hasRef() {
    return this.initialized && this.#handle?.refed;
  }

  getAsyncId() {
    return ASYNC_ID;
  }
}

module.exports = { FSEvent };
