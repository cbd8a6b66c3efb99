'use strict';
// Standard output and standard error, below the stream objects, which most programs never touch.
// Both are pipes that take a write at once.

const host = require('./host');
const { nextTick } = require('./ticks');

/** @typedef {(error: null) => void} WriteCallback */

class Output {
  /** @param {boolean} compared Whether the text is part of an outcome. */
  constructor(compared) {
    this.compared = compared;
    /**
     * The object that the program sees, once it has asked for it.
     * @type {{ write: Function } | undefined}
     */
    this.stream = undefined;
    /** @type {Function | undefined} */
    this.originalWrite = undefined;
    /** @type {{ callback: WriteCallback, count: number } | undefined} */
    this.batch = undefined;
  }

  /** Whether the program put a function of its own in the place of the stream's `write`. */
  get intercepted() {
    return this.stream !== undefined && this.stream.write !== this.originalWrite;
  }

  /**
   * @param {string | Uint8Array} data
   * @param {boolean} loose Whether it is a line that holds a printed object.
   * @param {WriteCallback} [callback] Consecutive writes with one callback share a tick.
   */
  write(data, loose, callback) {
    if (this.compared && loose) {
      // The end of the line is not part of the object.
      host.print(data.slice(0, -1), true);
      host.print(data.slice(-1));
    } else if (this.compared) {
      host.print(data);
    }
    if (callback === undefined) {
      if (!host.has('silent_write_takes_no_tick')) this.acknowledge(ignore);
    } else {
      this.acknowledge(callback);
    }
  }

  /**
   * Rule stdout-callback-tick.
   * @param {WriteCallback} callback
   */
  acknowledge(callback) {
    if (this.batch?.callback === callback) {
      this.batch.count++;
      return;
    }
    const batch = { callback, count: 1 };
    this.batch = batch;
    nextTick(() => {
      this.batch = undefined;
      const result = host.has('write_callback_gets_null') ? [null] : [];
      while (batch.count-- > 0) Reflect.apply(callback, undefined, result);
    });
  }
}

function ignore() {}

module.exports = { out: new Output(true), err: new Output(false) };
