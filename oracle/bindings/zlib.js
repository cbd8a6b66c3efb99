'use strict';
// The handles under zlib's streams. Each asynchronous write is one trip to the pool (pool-trips).
//
// Builds of Node differ in their zlib, and so in the bytes to which they compress. The first engine
// compresses as stock zlib does, and the second in another valid way that is a little longer. A
// program whose output depends on the bytes is then undecided, and a round trip is not.

const { Job, submit } = require('../core/pool');
const host = require('../engine/host');
const library = require('../engine/library');
const { apply } = require('../engine/natives');
const { unmodelled } = require('../engine/unmodelled');
const { internalBinding } = require('./index');

const { checksum, openStream, resetStream, runStream, tuneStream } = host.native.zlib;
const { DEFLATE, DEFLATERAW, GZIP, Z_FILTERED, Z_FINISH } = internalBinding('constants').zlib;
const { Uint8Array } = library.primordials;

/** More than a header, a trailer and the frame of a block take. */
const OVERHEAD = 32;

/** @type {(view: ArrayBufferView, offset?: number, length?: number) => Uint8Array} */
function bytesOf(view, offset = 0, length = view.byteLength) {
  if (!(offset + length <= view.byteLength)) unmodelled('a write to zlib that is out of bounds');
  return new Uint8Array(view.buffer, view.byteOffset + offset, length);
}

class Zlib {
  #format;
  #compresses;
  /** @type {ArrayBuffer | undefined} */
  #stream;
  #state = new Uint32Array(0);
  #onWritten = () => {};
  #isWriting = false;
  #onlyStores = false;
  /** The second engine has yet to lengthen its output. */
  #pads = false;
  /** With more input than this, zlib may end a block before it is told to. */
  #blockBytes = 0;
  /** The most that any zlib could have made of the input so far, and what this one has. */
  #mostOutput = 0;
  #output = 0;

  /** @param {number} format */
  constructor(format) {
    host.makeOpaque(this, 'a zlib handle');
    this.#format = format;
    this.#compresses = format === DEFLATE || format === DEFLATERAW || format === GZIP;
  }

  /** @param {any[]} args */
  init(...[bits, level, memLevel, strategy, state, onWritten, dictionary, readsOneMember]) {
    this.#state = state;
    this.#onWritten = onWritten;
    this.#onlyStores = level === 0;
    this.#blockBytes = 2 ** Math.min(memLevel + 6, level === 0 ? bits : Infinity);
    this.#pads = this.#compresses && host.vary('the bytes of compressed data') === 1;
    const words = dictionary ? bytesOf(dictionary) : new Uint8Array(0);
    const tuning = [level, memLevel, this.#pads ? strategy || Z_FILTERED : strategy];
    this.#stream = openStream(this.#format, bits, ...tuning, words, readsOneMember);
  }

  /** @param {string} what */
  #idleStream(what) {
    if (this.#isWriting || !this.#stream) unmodelled(`${what} on a busy or closed zlib handle`);
    return this.#stream;
  }

  /**
   * @param {any[]} args
   * @param {boolean} isAsync
   * @returns {[number, number, number, string?]} As runStream() of zlib.c.
   */
  #run([flush, source, from, length, target, to, room], isAsync) {
    const stream = this.#idleStream('a write');
    const isFirst = this.#mostOutput === 0;
    this.#mostOutput += length + (length >> 7) + (flush || isFirst ? OVERHEAD : 0);
    const isSmall = this.#mostOutput < Math.min(this.#blockBytes, this.#output + room);
    // Every zlib makes the same of nothing, and of a little that is only stored.
    const isCertain = (isFirst && length === 0) || (isSmall && this.#onlyStores);
    const pads = this.#pads && flush !== 0 && !isCertain;
    if (pads) this.#pads = false;
    const input = bytesOf(source, from, length);
    const result = runStream(stream, flush, input, bytesOf(target, to, room), pads);
    this.#output += room - result[0];
    const endsWithRoom = flush === Z_FINISH && result[0] > room / 2;
    if (this.#compresses && isAsync && !isSmall && !endsWithRoom)
      host.doubt('the chunks in which so much data is compressed differ between builds of Node');
    return result;
  }

  /**
   * @param {[number, number, number, string?]} result
   * @returns {boolean} Whether the write succeeded.
   */
  #report([room, left, status, complaint]) {
    if (complaint) {
      /** @type {any} */ (this).onerror(complaint, status, library.require('zlib').codes[status]);
      return false;
    }
    this.#state[0] = room;
    this.#state[1] = left;
    return true;
  }

  /** @param {any[]} args */
  write(...args) {
    const result = this.#run(args, true);
    const taken = bytesOf(args[1], args[2], args[3] - result[1]);
    const sum = checksum(taken);
    this.#isWriting = true;
    const finish = () => {
      if (checksum(taken) !== sum) unmodelled('changing bytes while the pool gives them to zlib');
      this.#isWriting = false;
      if (this.#report(result)) apply(this.#onWritten, this, []);
    };
    submit(1, finish, Job.HOLDS_PLACE);
  }

  /** @param {any[]} args */
  writeSync(...args) {
    this.#report(this.#run(args, false));
  }

  /** @type {(level: number, strategy: number) => void} */
  params(level, strategy) {
    this.#onlyStores = false;
    tuneStream(this.#idleStream('params()'), level, strategy);
  }

  reset() {
    resetStream(this.#idleStream('reset()'));
    this.#pads = this.#compresses && host.vary('the bytes of compressed data') === 1;
  }

  close() {
    this.#stream = undefined;
  }
}

/** @type {(data: string | ArrayBufferView, start: number) => number} */
const crc32 = (data, start) =>
  checksum(typeof data === 'string' ? new Uint8Array(host.encodeUtf8(data)) : bytesOf(data), start);

module.exports = { Zlib, crc32 };
