'use strict';
// Standard output and standard error, below Node's streams.

const host = require('../engine/host');
const { compareWithOriginals } = require('../engine/patches');
const { Pipe } = require('./output-pipe');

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
     * The line that the console has just formatted, in parts. Those at odd indexes are printed
     * objects, which runtimes may lay out freely.
     * @type {string[] | undefined}
     */
    this.layout = undefined;
    /** All that is written now is one such part. */
    this.isLoose = false;
  }

  /** @param {number} capacity Of its pipe, in bytes. */
  open(capacity) {
    this.pipe = new Pipe(capacity);
  }

  /**
   * A write through the stream.
   * @param {string | Uint8Array} data
   * @returns {number} Its size.
   */
  send(data) {
    this.blocks = false;
    const size = this.#print(data);
    this.pipe.write(size);
    return size;
  }

  /**
   * A write to the descriptor itself.
   * @param {Uint8Array} bytes
   */
  sendDirectly(bytes) {
    this.pipe.write(this.#print(bytes));
    if (this.blocks) this.pipe.mark()();
    else if (this.pipe.mayBeFull)
      host.doubt('fs.writeSync to a standard stream whose pipe may be full is not modelled');
  }

  /** @param {string | Uint8Array} data */
  #print(data) {
    compareWithOriginals();
    if (!this.compared) return sizeOf(data);
    const parts = this.layout || this.isLoose ? this.#partsOf(data) : undefined;
    if (!parts) return host.print(data);
    this.hasPrintedObject = true;
    return parts.reduce((size, part, i) => size + host.print(part, i % 2 === 1), 0);
  }

  /** @param {string | Uint8Array} data A group may have indented it, or the program changed it. */
  #partsOf(data) {
    const { layout } = this;
    this.layout = undefined;
    if (typeof data !== 'string') return undefined;
    if (this.isLoose || !layout) return ['', data.slice(0, -1), data.slice(-1)];
    const text = layout.join('');
    const indent = data.slice(0, (data.length - text.length - 1) / text.split('\n').length);
    const parts = layout.map((part) => part.replaceAll('\n', `\n${indent}`));
    parts[0] = indent + parts[0];
    parts[parts.length - 1] += '\n';
    return parts.join('') === data ? parts : undefined;
  }
}

module.exports = { UNSEEN_BYTES, out: new Output(true), err: new Output(false) };
