'use strict';
// fs.watch, on files that do not change: the overlay ends a run that changes a watched one.

const EventEmitter = require('../../node/events');
const { Handle, Kind } = require('../handle');
const { markOpaque } = require('../opaque');
const { nextTick } = require('../ticks');
const { lacks, unmodelled } = require('../unmodelled');
const { toOptions, toPath } = require('./arguments');
const { runNow, single } = require('./jobs');
const overlay = require('./overlay');

class FSWatcher extends EventEmitter {
  #handle = new Handle(Kind.DESCRIPTOR, {});
  #inode;

  /** @param {InstanceType<typeof overlay.Inode>} inode */
  constructor(inode) {
    super();
    this.#inode = inode;
    inode.watchers++;
    this.#handle.setActive(true);
  }

  close() {
    if (this.#handle.closing) return;
    this.#inode.watchers--;
    this.#handle.close();
    nextTick(() => this.emit('close')); // watcher-close-tick
  }

  ref() {
    this.#handle.setRef(true);
    return this;
  }

  unref() {
    this.#handle.setRef(false);
    return this;
  }
}
markOpaque(FSWatcher.prototype, 'a file watcher');
lacks(FSWatcher.prototype, 'fs.FSWatcher', '_handle');

/**
 * @param {unknown} given
 * @param {unknown} [options]
 * @param {unknown} [listener]
 */
function watch(given, options, listener) {
  const path = toPath(given);
  const onChange = typeof options === 'function' ? options : listener;
  const { persistent } = toOptions(options === onChange ? {} : options, ['persistent']);
  const inode = runNow(single([path], [], () => overlay.find(path)));
  if (typeof inode === 'string') return unmodelled(`fs.watch failing with ${inode}`);
  const watcher = new FSWatcher(inode);
  if (persistent !== undefined && !persistent) watcher.unref();
  if (onChange) watcher.on('change', /** @type {any} */ (onChange));
  return watcher;
}

module.exports = { watch };
