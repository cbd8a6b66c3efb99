'use strict';
// The parent's end of a pipe to a child that never started. It is a socket with nothing to read.

const { Duplex } = require('../node/stream');
const { Handle, Kind } = require('./handle');
const { markOpaque } = require('./opaque');
const { lacks, unmodelled } = require('./unmodelled');

/** @typedef {ReturnType<import('./handle').Turn>} Turn */

class DeadPipe extends Duplex {
  #handle = new Handle(Kind.DESCRIPTOR, {
    poll: () => this.#reachEnd(),
    close: () => this.#announceClose(),
  });
  #failed = false;

  /** @param {boolean} readable */
  constructor(readable) {
    super({ readable, allowHalfOpen: false, emitClose: false });
    if (!readable) return;
    this.#setReading(true);
    this.#handle.setReady(true);
    this.read(0);
  }

  /** @param {boolean} reading */
  #setReading(reading) {
    this.#handle.setActive(reading);
    this.#handle.watch(reading);
  }

  /** @returns {Turn} */
  *#reachEnd() {
    this.#setReading(false);
    yield () => {
      this.push(null);
      this.read(0);
    };
  }

  /** @returns {Turn} */
  *#announceClose() {
    yield () => this.emit('close', this.#failed);
  }

  _read() {}

  _write() {
    unmodelled('writing to a child that did not start');
  }

  /** @param {() => void} done */
  _final(done) {
    if (!this.readableEnded) unmodelled('ending a pipe to a child that did not start');
    done();
  }

  /**
   * @param {unknown} error
   * @param {(error: unknown) => void} done
   */
  _destroy(error, done) {
    this.#failed = Boolean(error);
    this.#handle.close();
    done(error);
  }
}
markOpaque(DeadPipe.prototype, 'a socket');
lacks(
  DeadPipe.prototype,
  "a child's pipe",
  `address bufferSize bytesRead bytesWritten connecting destroySoon pending readyState ref
   setKeepAlive setNoDelay setTimeout unref`,
);

module.exports = { DeadPipe };
