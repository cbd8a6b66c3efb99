'use strict';
// fs.watch, on files that do not change: the overlay ends a run that changes a watched one. The
// library announces the close from a tick (watcher-close-tick).

const { Handle, Kind } = require('../core/handle');
const { HandleWrap, errno } = require('./handle-wrap');

class FSEvent extends HandleWrap {
  #handle = new Handle(Kind.DESCRIPTOR, {});
  /** @type {{ watchers: number } | undefined} */
  #inode;

  constructor() {
    super(() => ({ handle: this.#handle, close: () => this.#stop() }));
  }

  get initialized() {
    return this.#inode !== undefined;
  }

  /** @type {(path: string, isPersistent: boolean) => number} */
  start(given, isPersistent) {
    const path = require('./fs/requests').toPath(given);
    const found = require('../kernel/files/entries').findToWatch(path);
    if (typeof found === 'string') {
      this.close();
      return errno(found);
    }
    (this.#inode = found).watchers++;
    this.#handle.setActive(true);
    if (isPersistent !== true) this.unref();
    return 0;
  }

  #stop() {
    if (this.#inode) this.#inode.watchers--;
    this.#inode = undefined;
    this.#handle.close();
  }
}

module.exports = { FSEvent };
