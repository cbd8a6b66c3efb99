'use strict';
// Standard output and standard error, below the stream objects, which most programs never touch.

const host = require('./host');
const { Pipe } = require('./pipe');
const { nextTick } = require('./ticks');

/** @typedef {(error: null) => void} WriteCallback */

/**
 * A line in parts. Those at odd indexes are printed objects, which runtimes may lay out freely.
 * @typedef {string[]} Parts
 */

const STANDARD_ERROR_BYTES = 64 << 10;

/** What an object on standard error may add to the oracle's text of it, such as a stack. */
const UNSEEN_BYTES = 2048;

/** @param {string | Uint8Array} data */
const sizeOf = (data) => (typeof data === 'string' ? host.byteLength(data) : data.length);

class Output {
  /** @param {boolean} compared Whether the text is part of an outcome. */
  constructor(compared) {
    this.compared = compared;
    this.pipe = new Pipe(STANDARD_ERROR_BYTES);
    /** Node makes the descriptor non-blocking when it first needs the stream. */
    this.blocks = true;
    /** If so, the same output may be longer or shorter in another runtime. */
    this.hasPrintedObject = false;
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

  /** @param {number} capacity Of its pipe, in bytes. */
  open(capacity) {
    this.pipe = new Pipe(capacity);
  }

  /** Whether the program put a function of its own in the place of the stream's `write`. */
  get intercepted() {
    return this.stream !== undefined && this.stream.write !== this.originalWrite;
  }

  /**
   * A write through the stream.
   * @param {string | Uint8Array} data
   */
  send(data) {
    this.blocks = false;
    this.pipe.write(this.compared ? host.print(data) : sizeOf(data));
  }

  /**
   * The same for a line that holds printed objects.
   * @param {Parts} parts
   */
  sendParts(parts) {
    this.blocks = false;
    this.hasPrintedObject = true;
    let length = 0;
    for (let i = 0; i < parts.length; i++) {
      if (this.compared) length += host.print(parts[i], i % 2 === 1);
      else length += sizeOf(parts[i]) + (i % 2) * UNSEEN_BYTES;
    }
    this.pipe.write(length);
  }

  /**
   * A write to the descriptor itself.
   * @param {Uint8Array} bytes
   */
  sendDirectly(bytes) {
    this.pipe.write(this.compared ? host.print(bytes) : bytes.length);
    if (this.blocks) this.pipe.mark()();
    else if (this.pipe.mayBeFull)
      host.doubt('fs.writeSync to a standard stream whose pipe may be full is not modelled');
  }

  /**
   * Reports a write that the pipe took at once (stdout-callback-tick). Consecutive writes with one
   * callback share a tick.
   * @param {WriteCallback} [callback]
   */
  acknowledge(callback) {
    if (callback === undefined) {
      if (!host.has('silent_write_takes_no_tick')) this.acknowledge(ignore);
      return;
    }
    if (this.batch?.callback === callback) {
      this.batch.count++;
      return;
    }
    const batch = { callback, count: 1 };
    this.batch = batch;
    nextTick(() => {
      this.batch = undefined;
      while (batch.count-- > 0) callWritten(callback);
    });
  }
}

function ignore() {}

/** @param {WriteCallback} callback */
function callWritten(callback) {
  Reflect.apply(callback, undefined, host.has('write_callback_gets_null') ? [null] : []);
}

module.exports = { UNSEEN_BYTES, callWritten, out: new Output(true), err: new Output(false) };
