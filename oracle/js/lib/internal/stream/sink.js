'use strict';
// The write side of a stream: when writes are passed on, and in which tick each is reported.
// (stream-write-tick, stream-drain, stream-finish)

const host = require('../host');
const { Buffer } = require('../../node/buffer');
const { unknownEncoding } = require('../errors');
const { nextTick } = require('../ticks');
const { LIFE, releasesDiffer } = require('./base');
const errors = require('./errors');
const { adoptMethods, asBuffer, notBytes, sideOptions } = require('./options');

/** @typedef {(error?: unknown) => void} Callback */
/** @typedef {{ chunk: any, encoding: string | undefined, callback: Callback }} Write */

/** Stands for a callback that the program did not give. */
function unobserved() {}

/** @param {Callback} callback */
function succeed(callback) {
  if (callback === unobserved) return;
  if (host.has('write_callback_gets_null')) callback(null);
  else callback();
}

class Sink {
  /** False on a duplex that was made without this side. */
  enabled = true;
  length = 0;
  corked = 0;
  needDrain = false;
  /** @type {Write[]} */
  backlog = [];
  flushing = false;
  /** @type {{ size: number, callback: Callback } | null} */
  inFlight = null;
  /** Control is inside `_write`, `_writev` or `_final`. */
  inCall = true;
  /** Writes and other steps that have yet to be reported, and hold 'finish' back. */
  owed = 0;
  /** @type {{ callback: Callback, count: number } | null} Writes that share the coming tick. */
  batch = null;
  reportQueued = false;
  /** end() was called. */
  ending = false;
  /** end() has returned. */
  ended = false;
  finalCalled = false;
  finished = false;
  /** @type {Callback[]} */
  endCallbacks = [];

  /**
   * @param {any} stream
   * @param {any} options
   * @param {boolean} duplex
   */
  constructor(stream, options, duplex) {
    const side = sideOptions(options, duplex ? 'writable' : undefined);
    this.stream = stream;
    /** @type {import('./lifecycle').Lifecycle} */
    this.life = stream[LIFE];
    this.objectMode = side.objectMode;
    this.highWaterMark = side.highWaterMark;
    this.defaultEncoding = side.defaultEncoding;
    this.decodeStrings = options.decodeStrings !== false;
    /** @type {Callback} */
    this.done = (error) => this.written(error);
    adoptMethods(stream, options, ['write', 'writev', 'final']);
  }

  constructed() {
    if (!this.inFlight) this.flush();
    this.advance(false);
  }

  /** @param {Write} write */
  sizeOf(write) {
    return this.objectMode ? 1 : write.chunk.length;
  }

  /**
   * @param {unknown} chunk
   * @param {string | undefined} given The encoding.
   * @param {Callback} callback
   * @returns {Write}
   */
  prepare(chunk, given, callback) {
    if (chunk === null) throw errors.nullValue();
    if (this.objectMode && !given && host.has('object_write_has_no_encoding')) {
      return { chunk, encoding: given, callback };
    }
    const encoding = given || this.defaultEncoding;
    if (encoding !== 'buffer' && !Buffer.isEncoding(encoding)) {
      if (this.objectMode) releasesDiffer('an unknown encoding in object mode');
      throw unknownEncoding(encoding);
    }
    const text = typeof chunk === 'string';
    if (this.objectMode || (text && !this.decodeStrings)) return { chunk, encoding, callback };
    const bytes = text ? Buffer.from(chunk, encoding) : asBuffer(chunk);
    if (!bytes) throw notBytes(chunk);
    return { chunk: bytes, encoding: 'buffer', callback };
  }

  /**
   * @param {unknown} chunk
   * @param {string | undefined} encoding
   * @param {Callback} [callback]
   * @returns {boolean | Error} Whether there is room for more, or why the write was refused.
   */
  write(chunk, encoding, callback = unobserved) {
    const { life } = this;
    const write = this.prepare(chunk, encoding, callback);
    if (this.ending || life.destroyed) {
      const error = this.ending ? errors.writeAfterEnd() : errors.destroyed('write');
      nextTick(callback, error);
      life.fail(error, true);
      return error;
    }
    this.owed++;
    this.length += this.sizeOf(write);
    const roomBefore = host.has('write_measures_afterwards') ? undefined : this.measure();
    if (this.inFlight || this.corked || life.error || !life.ready) this.backlog.push(write);
    else this.send(write);
    return (roomBefore ?? this.measure()) && life.sound;
  }

  /** @returns {boolean} Whether there is room. If not, a 'drain' is due. */
  measure() {
    if (this.length < this.highWaterMark) return true;
    if (this.length === 0 && host.has('empty_stream_has_room')) return true;
    this.needDrain = true;
    return false;
  }

  /**
   * @param {number} size
   * @param {Callback} callback
   * @param {() => void} call
   */
  dispatch(size, callback, call) {
    this.inFlight = { size, callback };
    this.inCall = true;
    if (this.life.destroyed) this.written(errors.destroyed('write'));
    else call();
    this.inCall = false;
  }

  /** @param {Write} write */
  send(write) {
    const call = () => this.stream._write(write.chunk, write.encoding, this.done);
    this.dispatch(this.sizeOf(write), write.callback, call);
  }

  sendBacklogAsOne() {
    const writes = this.backlog.splice(0);
    const callbacks = writes.map((write) => write.callback).filter((each) => each !== unobserved);
    /** @type {Callback} */
    const all = (error) => callbacks.forEach((callback) => callback(error));
    this.owed -= writes.length - 1;
    const call = () => this.stream._writev(writes, this.done);
    this.dispatch(this.length, callbacks.length > 0 ? all : unobserved, call);
  }

  flush() {
    if (this.flushing || this.corked || this.life.destroyed || !this.life.ready) return;
    this.flushing = true;
    if (this.backlog.length > 1 && this.stream._writev) {
      this.sendBacklogAsOne();
    } else {
      while (this.backlog.length > 0 && !this.inFlight) {
        this.send(/** @type {Write} */ (this.backlog.shift()));
      }
    }
    this.flushing = false;
  }

  /** @param {boolean} [fully] */
  uncork(fully) {
    if (!this.corked) return;
    this.corked = fully ? 0 : this.corked - 1;
    if (!this.inFlight) this.flush();
  }

  /**
   * @param {unknown} error
   * @returns {void}
   */
  written(error) {
    if (!this.inFlight) return this.life.fail(errors.multipleCallback());
    const { inCall } = this;
    const { size, callback } = this.inFlight;
    this.inFlight = null;
    this.length -= size;
    if (!error) {
      this.flush();
      return inCall ? this.queueReport(callback) : this.report(callback, 1);
    }
    this.life.record(error);
    const reportError = () => {
      this.owed--;
      callback(error);
      this.abandon();
      this.life.fail(error);
    };
    return inCall ? nextTick(reportError) : reportError();
  }

  /**
   * A write that was done at once is reported in a tick, which like writes share.
   * @param {Callback} callback
   */
  queueReport(callback) {
    if (callback === unobserved && host.has('silent_write_takes_no_tick')) {
      this.settleQuietly();
    } else if (this.batch?.callback === callback) {
      this.batch.count++;
    } else {
      const batch = (this.batch = { callback, count: 1 });
      this.reportQueued = true;
      nextTick(() => {
        this.batch = null;
        this.report(callback, batch.count);
      });
    }
  }

  settleQuietly() {
    const drainDue = this.needDrain && this.length === 0;
    if (!this.reportQueued && (drainDue || this.objectMode)) {
      this.reportQueued = true;
      nextTick(() => this.report(unobserved, 1));
    } else {
      this.owed--;
      this.advance(true);
    }
  }

  /**
   * @param {Callback} callback
   * @param {number} count
   */
  report(callback, count) {
    this.reportQueued = false;
    if (this.needDrain && this.length === 0 && !this.ending && !this.life.destroyed) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.owed--;
      succeed(callback);
    }
    if (this.life.destroyed) this.abandon();
    if (this.ending) this.advance(host.has('finish_waits_a_tick_after_write'));
  }

  /** Fails the writes and end() callbacks that will now never be served. */
  abandon() {
    if (this.inFlight) return;
    for (const write of this.backlog.splice(0)) {
      this.length -= this.sizeOf(write);
      write.callback(this.life.error ?? errors.destroyed('write'));
    }
    for (const callback of this.endCallbacks.splice(0)) {
      callback(this.life.error ?? errors.destroyed('end'));
    }
  }

  /** Whether destroy() would leave somebody waiting. */
  get isAwaited() {
    return !this.life.destroyed && (this.backlog.length > 0 || this.endCallbacks.length > 0);
  }

  /**
   * @param {unknown} chunk
   * @param {string | undefined} encoding
   * @param {Callback} [callback]
   */
  end(chunk, encoding, callback) {
    const result = chunk === null || chunk === undefined || this.write(chunk, encoding);
    this.uncork(true);
    const refusal = result instanceof Error ? result : this.seal();
    if (!callback) return;
    if (refusal) nextTick(callback, refusal);
    else if (this.life.error && host.has('end_reports_earlier_error')) {
      nextTick(callback, this.life.error);
    } else this.endCallbacks.push(callback);
  }

  /** @returns {Error | undefined} Why it is too late. */
  seal() {
    if (this.ending || this.life.error) {
      if (this.finished) return errors.alreadyFinished();
      return this.life.destroyed ? errors.destroyed('end') : undefined;
    }
    this.ending = true;
    this.advance(true);
    this.ended = true;
    return undefined;
  }

  get canFinish() {
    const { life } = this;
    const idle = !this.inFlight && !this.flushing && this.backlog.length === 0 && this.length === 0;
    return this.ending && !this.finished && idle && life.ready && life.sound && !life.errorEmitted;
  }

  /**
   * Takes whatever step towards 'finish' is possible.
   * @param {boolean} later Whether 'finish' must wait for a tick.
   */
  advance(later) {
    if (!this.canFinish) return;
    if (!this.finalCalled) {
      this.finalCalled = true;
      if (typeof this.stream._final === 'function') this.callFinal();
      else this.stream.emit('prefinish');
    }
    if (this.owed > 0) return;
    if (later) this.afterTick(() => this.canFinish && this.finish());
    else if (this.canFinish) this.finish();
  }

  /** @param {() => unknown} step */
  afterTick(step) {
    this.owed++;
    nextTick(() => {
      this.owed--;
      step();
    });
  }

  callFinal() {
    let called = false;
    /** @type {Callback} */
    const done = (error) => {
      if (called) releasesDiffer('a second call of the callback of _final');
      called = true;
      this.owed--;
      if (error) {
        for (const callback of this.endCallbacks.splice(0)) callback(error);
        this.life.fail(error, this.inCall);
      } else if (this.canFinish) {
        this.stream.emit('prefinish');
        this.afterTick(() => this.finish());
      }
    };
    this.owed++;
    this.inCall = true;
    try {
      this.stream._final(done);
    } catch (error) {
      done(error);
    }
    this.inCall = false;
  }

  finish() {
    this.finished = true;
    this.endCallbacks.splice(0).forEach(succeed);
    this.stream.emit('finish');
    this.life.retire();
  }
}

module.exports = { Sink };
