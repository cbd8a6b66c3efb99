'use strict';
// The handles under zlib's streams. Each asynchronous write is one trip to the pool (pool-trips).
//
// Builds of Node differ in their zlib and Brotli, and so in the bytes to which they compress. The
// first engine compresses as the stock libraries do, and the second in another valid way that is a
// little longer. A program whose output depends on the bytes is then undecided, and a round trip is
// not.

const { Job, submit } = require('../core/pool');
const { queues } = require('../core/ticks');
const { bytesOf } = require('../engine/bytes');
const host = require('../engine/host');
const { hasOwn } = require('../engine/intrinsics');
const library = require('../engine/library');
const { apply } = require('../engine/natives');
const { unmodelled } = require('../engine/unmodelled');
const { internalBinding } = require('./index');

const { brotli, zlib } = host.native;
const constants = internalBinding('constants').zlib;
const { owner_symbol: OWNER } = internalBinding('symbols');
const { SafeSet, Uint8Array } = library.primordials;

/** More than a header, a trailer and the frame of a block take. */
const OVERHEAD = 32;

/** @typedef {[room: number, left: number, status: number, complaint?: string]} Result */

/** @type {(view: ArrayBufferView, offset?: number, length?: number) => Uint8Array} */
function partOf(view, offset = 0, length = view.byteLength) {
  if (!(offset + length <= view.byteLength)) unmodelled('a write to zlib that is out of bounds');
  return new Uint8Array(view.buffer, view.byteOffset + offset, length);
}

/**
 * Builds of zlib differ only in the repeats that they find, which are three bytes or longer.
 * @param {Uint8Array} bytes
 */
function mayRepeat(bytes) {
  if (bytes.length > 256) return true;
  const triples = new SafeSet();
  for (let i = 2; i < bytes.length; i++)
    triples.add((bytes[i - 2] << 16) | (bytes[i - 1] << 8) | bytes[i]);
  return triples.size < bytes.length - 2;
}

const isSecondEngine = () => host.vary('the bytes of compressed data') === 1;

/** A stream of zlib.c or brotli.c. */
class Codec {
  /** With more input than this, a compressor may end a block before it is told to. */
  blockBytes = 16384;
  /** @type {(input: Uint8Array) => boolean} Whether all builds agree on a stream of just this. */
  isCertain = (input) => input.length === 0;
  onlyStores = false;
  /** The most that any build could have made of the input so far, and what this one has. */
  #mostOutput = 0;
  #output = 0;

  /**
   * @param {any} native
   * @param {ArrayBuffer} stream
   * @param {number} finish The flush that ends a stream, or 0 if this one does not compress.
   */
  constructor(native, stream, finish) {
    this.native = native;
    this.stream = stream;
    this.finish = finish;
    /** The second engine has yet to lengthen its output. */
    this.pads = finish !== 0 && isSecondEngine();
  }

  /** @type {(args: any[], isAsync: boolean) => Result} */
  run([flush, source, from, length, target, to, room], isAsync) {
    const input = partOf(source, from, length);
    const isFirst = this.#mostOutput === 0;
    if (isFirst && flush === this.finish && this.isCertain(input)) this.pads = false;
    const frame = (isFirst ? length : flush) ? OVERHEAD : 0;
    this.#mostOutput += length + (length >> 7) + frame;
    const isSmall = this.#mostOutput < Math.min(this.blockBytes, this.#output + room);
    const pads = this.pads && flush !== 0 && this.#mostOutput > 0 && !(isSmall && this.onlyStores);
    if (pads) this.pads = false;
    const output = partOf(target, to, room);
    const result = this.native.runStream(this.stream, flush, input, output, pads);
    this.#output += room - result[0];
    const endsWithRoom = flush === this.finish && result[0] > room / 2;
    if (this.finish && isAsync && !isSmall && !endsWithRoom)
      host.doubt('the chunks in which so much data is compressed differ between builds of Node');
    return result;
  }
}

/** @type {(handle: Handle, codec: Codec, state: Uint32Array, onWritten: Function) => void} */
let start;
/** @type {(handle: Handle, what: string) => Codec} */
let codecOf;

class Handle {
  /** @type {Codec | undefined} */
  #codec;
  /** @type {Uint32Array} */
  #state = new Uint32Array(0);
  /** @type {Function} */
  #onWritten = () => {};
  #isWriting = false;
  #trips = 0;

  constructor() {
    host.makeOpaque(this, 'a zlib handle');
  }

  static {
    start = (handle, ...parts) => {
      [handle.#codec, handle.#state, handle.#onWritten] = parts;
    };
    codecOf = (handle, what) => {
      if (handle.#codec && !handle.#isWriting) return handle.#codec;
      return unmodelled(`${what} on a zlib stream that is busy or closed`);
    };
  }

  /** @type {(result: Result) => boolean} Returns whether the write succeeded. */
  #report([room, left, status, complaint]) {
    if (!complaint) [this.#state[0], this.#state[1]] = [room, left];
    else Object(this).onerror(complaint, status, library.require('zlib').codes[status]);
    return !complaint;
  }

  /** @param {any[]} args */
  write(...args) {
    const result = codecOf(this, 'a write').run(args, true);
    const taken = partOf(args[1], args[2], args[3] - result[1]);
    const sum = zlib.checksum(taken);
    this.#isWriting = true;
    const finish = () => {
      if (zlib.checksum(taken) !== sum) unmodelled('changing bytes that zlib is reading');
      this.#isWriting = false;
      if (this.#report(result)) apply(this.#onWritten, this, []);
    };
    const isOneShot = hasOwn(Object(this)[OWNER] ?? this, 'buffers');
    const isJoined = isOneShot && host.has('zlib_in_one_trip');
    if (isJoined && result[0] === 0) host.deviate('a large result of one of zlib\'s functions');
    // No pinned library has this yet: the write that finishes goes with the one before it, and a
    // large result takes two trips.
    if (isJoined && (this.#trips > 1 || (this.#trips > 0 && args[3] === 0)))
      queues.addTick(finish, []);
    else submit(1, finish, Job.HOLDS_PLACE);
    this.#trips += +isJoined;
  }

  /** @param {any[]} args */
  writeSync(...args) {
    this.#report(codecOf(this, 'a write').run(args, false));
  }

  close() {
    this.#codec = undefined;
  }
}

class Zlib extends Handle {
  #format;

  /** @param {number} format */
  constructor(format) {
    super();
    this.#format = format;
  }

  /** @param {any[]} args */
  init(...[bits, level, memLevel, strategy, state, onWritten, dictionary, readsOneMember]) {
    const { DEFLATE, DEFLATERAW, GZIP, Z_FILTERED, Z_FINISH } = constants;
    const compresses = [DEFLATE, DEFLATERAW, GZIP].includes(this.#format);
    const tuning = [level, memLevel, strategy || (compresses && isSecondEngine() ? Z_FILTERED : 0)];
    const words = partOf(dictionary ?? new Uint8Array(0));
    const stream = zlib.openStream(this.#format, bits, ...tuning, words, readsOneMember);
    const codec = new Codec(zlib, stream, compresses ? Z_FINISH : 0);
    codec.blockBytes = 2 ** Math.min(memLevel + 6, level === 0 ? bits : Infinity);
    codec.onlyStores = level === 0;
    if (!dictionary && memLevel > 2) codec.isCertain = (input) => !mayRepeat(input);
    start(this, codec, state, onWritten);
  }

  /** @type {(level: number, strategy: number) => void} */
  params(level, strategy) {
    const codec = codecOf(this, 'params()');
    codec.onlyStores = false;
    zlib.tuneStream(codec.stream, level, strategy);
  }

  reset() {
    const codec = codecOf(this, 'reset()');
    codec.pads = codec.finish !== 0 && isSecondEngine();
    zlib.resetStream(codec.stream);
  }
}

/** @param {boolean} compresses */
const brotliHandle = (compresses) =>
  class extends Handle {
    /** @param {any[]} args */
    init(...[parameters, state, onWritten, dictionary]) {
      if (dictionary) unmodelled('a dictionary for Brotli');
      const stream = brotli.openStream(compresses, parameters);
      const finish = compresses ? constants.BROTLI_OPERATION_FINISH : 0;
      start(this, new Codec(brotli, stream, finish), state, onWritten);
      return true;
    }
  };

module.exports = {
  BrotliDecoder: brotliHandle(false),
  BrotliEncoder: brotliHandle(true),
  Zlib,
  /** @type {(data: string | ArrayBufferView, sum: number) => number} */
  crc32: (data, sum) => zlib.checksum(bytesOf(data), sum),
};
