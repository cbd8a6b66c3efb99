'use strict';
// stream.Writable, as programs see it.

const { Buffer } = require('../../node/buffer');
const { unknownEncoding } = require('../errors');
const { nextTick } = require('../ticks');
const { lacks } = require('../unmodelled');
const { LIFE, SET_UP, SINK, Stream, callable, defineGetters } = require('./base');
const errors = require('./errors');
const { Lifecycle, addLifecycleMembers } = require('./lifecycle');
const { Sink } = require('./sink');

/**
 * @param {any} stream
 * @returns {Sink}
 */
const sinkOf = (stream) => stream[SINK];

/** @param {any} value */
const callbackIn = (value) => (typeof value === 'function' ? value : undefined);

class Writable extends Stream {
  /** @param {any} options */
  [SET_UP](options) {
    options ??= {};
    const life = (this[LIFE] = new Lifecycle(this, options));
    this[SINK] = new Sink(this, options, false);
    life.start(options);
  }

  /**
   * @param {unknown} chunk
   * @param {string} encoding
   * @param {Function} done
   */
  _write(chunk, encoding, done) {
    if (!this._writev) throw errors.notImplemented('_write');
    this._writev([{ chunk, encoding }], done);
  }

  /**
   * @param {unknown} chunk
   * @param {any} [encoding]
   * @param {unknown} [callback]
   */
  write(chunk, encoding, callback) {
    if (callbackIn(encoding)) [encoding, callback] = [null, encoding];
    return sinkOf(this).write(chunk, encoding, callbackIn(callback)) === true;
  }

  /**
   * @param {unknown} [chunk]
   * @param {any} [encoding]
   * @param {unknown} [callback]
   */
  end(chunk, encoding, callback) {
    if (callbackIn(chunk)) [chunk, encoding, callback] = [null, null, chunk];
    if (callbackIn(encoding)) [encoding, callback] = [null, encoding];
    sinkOf(this).end(chunk, encoding, callbackIn(callback));
    return this;
  }

  cork() {
    sinkOf(this).corked++;
  }

  uncork() {
    sinkOf(this).uncork();
  }

  /** @param {any} encoding */
  setDefaultEncoding(encoding) {
    const name = typeof encoding === 'string' ? encoding.toLowerCase() : encoding;
    if (!Buffer.isEncoding(name)) throw unknownEncoding(name);
    sinkOf(this).defaultEncoding = name;
    return this;
  }

  pipe() {
    sinkOf(this).life.fail(errors.cannotPipe());
  }

  /**
   * @param {unknown} [error]
   * @param {unknown} [callback]
   */
  destroy(error, callback) {
    const sink = sinkOf(this);
    if (sink.isAwaited) nextTick(() => sink.abandon());
    sink.life.destroy(error, callback);
    return this;
  }

  get writable() {
    const sink = sinkOf(this);
    return Boolean(sink?.enabled) && !sink.ending && sink.life.sound;
  }

  set writable(enabled) {
    if (this[SINK]) sinkOf(this).enabled = Boolean(enabled);
  }

  /**
   * A duplex is a Writable too, though it inherits from Readable.
   * @param {any} value
   * @returns {boolean}
   */
  static [Symbol.hasInstance](value) {
    if (Object.prototype.isPrototypeOf.call(this.prototype, value)) return true;
    return this.prototype === Writable.prototype && value?.[SINK] !== undefined;
  }
}

const { prototype } = Writable;
prototype._writev = null;
addLifecycleMembers(prototype);
defineGetters(prototype, {
  writableAborted: ({ [SINK]: side }) => side.enabled && !side.life.sound && !side.finished,
  writableCorked: (stream) => sinkOf(stream).corked,
  writableEnded: (stream) => sinkOf(stream).ending,
  writableFinished: (stream) => sinkOf(stream).finished,
  writableHighWaterMark: (stream) => sinkOf(stream).highWaterMark,
  writableLength: (stream) => sinkOf(stream).length,
  writableNeedDrain: ({ [SINK]: side }) => side.needDrain && !side.ending && !side.life.destroyed,
  writableObjectMode: (stream) => sinkOf(stream).objectMode,
});
lacks(prototype, 'stream.Writable', 'writableBuffer');
lacks(Writable, 'stream.Writable', 'fromWeb toWeb WritableState');

module.exports = { Writable: callable(Writable), sinkOf };
