'use strict';
// The read side of a stream: when it asks for data, and in which tick it hands data on.
// (stream-flow, stream-readable-event, stream-end)

const host = require('../host');
const { Buffer } = require('../../node/buffer');
const { nextTick } = require('../ticks');
const { unmodelled } = require('../unmodelled');
const { LIFE, releasesDiffer } = require('./base');
const { Chunks } = require('./chunks');
const errors = require('./errors');
const { adoptMethods, asBuffer, notBytes, sideOptions } = require('./options');

const LARGEST_READ = 2 ** 30;

class Source {
  /** False on a duplex that was made without this side. */
  enabled = true;
  /** The producer has pushed null. */
  exhausted = false;
  endEmitted = false;
  /** How many ticks are on their way to emit 'end'. */
  endTicks = 0;
  /** `_read` was called and has not pushed yet. */
  fetching = false;
  /** What is pushed now is held, not handed on: inside `_read`, and before the first. */
  holding = true;
  /** The consumer is to be told of the next push. */
  hungry = false;
  /** The consumer has been told, or will be in a tick, and has not read since. */
  told = false;
  /** The end came while nobody listened, so the first 'readable' listener is told. */
  untoldEnd = false;
  /** A 'readable' listener sets the pace. */
  pulled = false;
  /** A 'data' listener was added with on(), and has not been removed singly. */
  subscribed = false;
  /** @type {boolean | null} */
  flowing = null;
  /** @type {boolean | null} Which of pause() and resume() the program called last. */
  paused = null;
  resumeQueued = false;
  refillQueued = false;
  didRead = false;
  /** @type {any} */
  decoder = null;
  /** @type {string | null} */
  encoding = null;
  /** @type {import('./pipe').Outlets | undefined} */
  outlets;

  /**
   * @param {any} stream
   * @param {any} options
   * @param {boolean} duplex
   */
  constructor(stream, options, duplex) {
    const side = sideOptions(options, duplex ? 'readable' : undefined);
    this.stream = stream;
    /** @type {import('./lifecycle').Lifecycle} */
    this.life = stream[LIFE];
    this.objectMode = side.objectMode;
    this.highWaterMark = side.highWaterMark;
    this.defaultEncoding = side.defaultEncoding;
    this.chunks = new Chunks(side.objectMode);
    if (options.encoding) {
      this.decodeAs(options.encoding);
      this.encoding = options.encoding;
    }
    adoptMethods(stream, options, ['read']);
  }

  get length() {
    return this.chunks.length;
  }

  get hasRoom() {
    return !this.exhausted && (this.length < this.highWaterMark || this.length === 0);
  }

  get hasDataListener() {
    const listened = this.stream.listenerCount('data') > 0;
    if (listened === this.subscribed) return listened;
    return host.has('readable_flags_stick') ? this.subscribed : listened;
  }

  constructed() {
    if (this.hungry) this.queueRefill();
  }

  /** @param {string} encoding */
  decodeAs(encoding) {
    const { StringDecoder } = require('../../node/string_decoder');
    this.decoder = new StringDecoder(encoding);
    this.encoding = this.decoder.encoding;
    if (this.objectMode && this.length > 0) unmodelled('setEncoding() on buffered objects');
    let text = '';
    while (this.chunks.count > 0) text += this.decoder.write(this.chunks.shift());
    if (text) this.chunks.add(text);
    if (this.exhausted && this.decoder.end()) {
      releasesDiffer('setEncoding() on a stream that ended within a character');
    }
  }

  /**
   * @param {any} chunk
   * @param {string | undefined} encoding
   * @param {boolean} atFront Whether the consumer is giving the chunk back.
   * @returns {boolean} Whether the producer should go on.
   */
  accept(chunk, encoding, atFront) {
    if (chunk === null) {
      this.fetching = false;
      this.exhaust();
      return false;
    }
    const data = this.objectMode ? chunk : this.toData(chunk, encoding, atFront);
    if (data === undefined && chunk !== undefined) return this.refuse(notBytes(chunk));
    if (!this.objectMode && !data?.length) {
      if (!atFront) this.fetched();
      return this.hasRoom;
    }
    if (atFront && this.endEmitted) return this.refuse(errors.unshiftAfterEnd());
    if (!atFront && this.exhausted) return this.refuse(errors.pushAfterEof());
    if (!this.life.sound) return false;
    if (!atFront) this.fetching = false;
    const decode = this.decoder && !atFront && typeof data !== 'string';
    const item = decode ? this.decoder.write(data) : data;
    if (this.objectMode || item.length > 0) this.deliver(item, atFront);
    this.queueRefill();
    return this.hasRoom;
  }

  /**
   * @param {unknown} chunk
   * @param {string | undefined} encoding
   * @param {boolean} atFront
   */
  toData(chunk, encoding, atFront) {
    if (typeof chunk !== 'string') return asBuffer(chunk);
    const given = encoding || this.defaultEncoding;
    if (given === this.encoding) return chunk;
    const bytes = Buffer.from(chunk, given);
    return atFront && this.encoding ? bytes.toString(this.encoding) : bytes;
  }

  /** @param {Error} error */
  refuse(error) {
    this.life.fail(error);
    return false;
  }

  fetched() {
    this.fetching = false;
    this.queueRefill();
  }

  /**
   * @param {unknown} chunk
   * @param {boolean} atFront
   */
  deliver(chunk, atFront) {
    if (this.flowing && !this.holding && this.length === 0 && this.hasDataListener) {
      this.outlets?.blocked.clear();
      this.emitData(chunk);
      return;
    }
    this.chunks.add(chunk, atFront);
    if (this.hungry) this.queueNotice();
  }

  /** @param {unknown} chunk */
  emitData(chunk) {
    this.didRead = true;
    this.stream.emit('data', chunk);
  }

  exhaust() {
    if (this.exhausted) return;
    const rest = this.decoder?.end();
    if (rest) this.chunks.add(rest);
    this.exhausted = true;
    if (!this.holding) {
      this.hungry = false;
      this.told = true;
      this.notify();
      return;
    }
    const awaited = this.flowing || this.hungry || this.stream.listenerCount('readable') > 0;
    if (!awaited && host.has('unwatched_eof_takes_no_tick')) this.untoldEnd = true;
    else this.queueNotice();
  }

  queueNotice() {
    this.hungry = false;
    if (this.told) return;
    this.told = true;
    nextTick(() => this.notify());
  }

  notify() {
    if (this.life.sound && (this.length > 0 || this.exhausted)) {
      this.stream.emit('readable');
      this.told = false;
    }
    if (!this.flowing && !this.exhausted && this.length <= this.highWaterMark) this.hungry = true;
    else this.hungry &&= host.has('readable_flags_stick');
    this.flow();
  }

  flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  /** Reads ahead in a tick, up to the high-water mark. */
  queueRefill() {
    if (this.refillQueued || !this.life.ready) return;
    if (this.fetching && host.has('refill_waits_for_read')) return;
    this.refillQueued = true;
    nextTick(() => {
      let before = -1;
      while (before !== this.length && !this.fetching && !this.exhausted) {
        before = this.length;
        if (before >= this.highWaterMark && !(this.flowing && before === 0)) break;
        this.stream.read(0);
      }
      this.refillQueued = false;
    });
  }

  /**
   * How much a read would return now.
   * @param {number} wanted NaN for whatever there is.
   */
  available(wanted) {
    if (wanted <= 0 || (this.length === 0 && this.exhausted)) return 0;
    if (this.objectMode) return 1;
    if (!Number.isNaN(wanted)) {
      if (wanted <= this.length) return wanted;
      return this.exhausted ? this.length : 0;
    }
    if (this.chunks.count < 2) return this.length;
    const singly = this.flowing || (!this.decoder && host.has('read_returns_one_chunk'));
    return singly ? this.chunks.first.length : this.length;
  }

  /** @param {number} wanted NaN for whatever there is. */
  read(wanted) {
    if (wanted > LARGEST_READ) unmodelled('a read of more than 1 GiB');
    if (wanted > this.highWaterMark) this.highWaterMark = 2 ** (32 - Math.clz32(wanted - 1));
    if (wanted !== 0) this.told = this.untoldEnd = false;
    if (this.exhausted && this.length === 0) {
      this.queueEnd();
      return null;
    }
    if (wanted === 0 && this.hungry && !this.hasRoom) {
      this.queueNotice();
      return null;
    }
    let size = this.available(wanted);
    if (size === 0 && this.exhausted) return null;
    const low = this.length === 0 || this.length - size < this.highWaterMark;
    if ((low || this.hungry) && this.fetch()) size = this.available(wanted);
    return this.handOver(this.length > 0 ? size : 0, wanted);
  }

  /** @returns {boolean} Whether the producer was asked, and answered at once. */
  fetch() {
    if (this.fetching || this.exhausted || !this.life.sound || !this.life.ready) return false;
    this.fetching = this.holding = true;
    if (this.length === 0) this.hungry = true;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      this.life.fail(error);
    }
    this.holding = false;
    return !this.fetching;
  }

  /**
   * @param {number} size
   * @param {number} wanted
   */
  handOver(size, wanted) {
    const chunk = size > 0 ? this.chunks.take(Math.min(size, this.length)) : null;
    if (size > 0) this.outlets?.blocked.clear();
    else if (this.length <= this.highWaterMark) this.hungry = true;
    if (this.length === 0 && !this.exhausted) this.hungry = true;
    if (this.length === 0 && this.exhausted && size !== wanted) this.queueEnd();
    if (size > 0 && !this.life.errorEmitted && !this.life.closeEmitted) this.emitData(chunk);
    return chunk;
  }

  queueEnd() {
    if (this.endEmitted) return;
    const repeat = this.endTicks++ > 0;
    nextTick(() => {
      this.endTicks--;
      if (this.endEmitted || this.length > 0 || this.life.error || this.life.closeEmitted) return;
      if (repeat) releasesDiffer('the end of a stream that was given data back at its end');
      this.end();
    });
  }

  end() {
    const { stream } = this;
    this.endEmitted = true;
    stream.emit('end');
    if (stream.writable && stream.allowHalfOpen === false) {
      nextTick(() => stream.writable && stream.end());
    } else {
      this.life.retire();
    }
  }
}

module.exports = { Source };
