'use strict';
// Streams with both sides: Duplex, Transform and PassThrough.
// (stream-transform)

const host = require('../host');
const { nextTick } = require('../ticks');
const { lacks } = require('../unmodelled');
const { LIFE, SET_UP, SINK, SOURCE, callable, hiddenKey, requireRecentRelease } = require('./base');
const errors = require('./errors');
const { Lifecycle } = require('./lifecycle');
const { adoptMethods } = require('./options');
const { Readable, sourceOf } = require('./readable');
const { Sink } = require('./sink');
const { Source } = require('./source');
const { Writable, sinkOf } = require('./writable');

/** @typedef {(error?: unknown, data?: unknown) => void} Callback */

class Duplex extends Readable {
  /** @param {any} options */
  [SET_UP](options) {
    options ??= {};
    const life = (this[LIFE] = new Lifecycle(this, options));
    const source = (this[SOURCE] = new Source(this, options, true));
    const sink = (this[SINK] = new Sink(this, options, true));
    this.allowHalfOpen = options.allowHalfOpen !== false;
    if (options.readable === false) {
      Object.assign(source, { enabled: false, exhausted: true, endEmitted: true });
    }
    if (options.writable === false) {
      Object.assign(sink, { enabled: false, ending: true, ended: true, finished: true });
    }
    life.start(options);
  }

  /**
   * @param {unknown} [error]
   * @param {unknown} [callback]
   */
  destroy(error, callback) {
    const failWrites = sinkOf(this).isAwaited && host.has('duplex_destroy_fails_writes');
    Reflect.apply((failWrites ? Writable : Readable).prototype.destroy, this, [error, callback]);
    return this;
  }
}

for (const name of require('../reflection').getOwnPropertyNames(Writable.prototype)) {
  if (name in Duplex.prototype || name === 'writableAborted') continue;
  const descriptor = Object.getOwnPropertyDescriptor(Writable.prototype, name);
  Object.defineProperty(Duplex.prototype, name, { ...descriptor });
}
lacks(Duplex, 'stream.Duplex', 'from');

/** The callback of a write whose output has filled the read side. */
const HELD = hiddenKey('held write');

class Transform extends Duplex {
  /** @param {any} options */
  [SET_UP](options) {
    options ??= {};
    // With no room on the read side, the write side has none either unless it asks for some.
    if ((options.highWaterMark ?? options.readableHighWaterMark) === 0) {
      requireRecentRelease('a transform with a high-water mark of 0');
      const writableHighWaterMark = options.writableHighWaterMark || 0;
      options = {
        ...options,
        highWaterMark: null,
        readableHighWaterMark: 0,
        writableHighWaterMark,
      };
    }
    super[SET_UP](options);
    sourceOf(this).holding = false;
    adoptMethods(this, options, ['transform', 'flush']);
    this.on('prefinish', () => {
      if (this._final === Transform.prototype._final) return;
      Transform.prototype._final.call(this, (error) => error && this.destroy(error));
    });
  }

  /**
   * @param {unknown} _chunk
   * @param {string} _encoding
   * @param {Callback} _done
   * @returns {void}
   */
  _transform(_chunk, _encoding, _done) {
    throw errors.notImplemented('_transform');
  }

  /**
   * @param {unknown} chunk
   * @param {string} encoding
   * @param {Callback} done
   */
  _write(chunk, encoding, done) {
    const source = sourceOf(this);
    const before = source.length;
    this._transform(chunk, encoding, (error, data) => {
      if (error) return done(error);
      if (data !== null && data !== undefined) this.push(data);
      if (source.exhausted && host.has('ended_transform_waits_a_tick')) return nextTick(done);
      const full = source.length !== before && source.length >= source.highWaterMark;
      if (!full || sinkOf(this).ended) return done();
      this[HELD] = done;
      return undefined;
    });
  }

  _read() {
    const done = this[HELD];
    this[HELD] = undefined;
    done?.();
  }

  /** @param {Callback} done */
  _final(done) {
    /** @type {Callback} */
    const flushed = (error, data) => {
      if (error) return done(error);
      if (data !== null && data !== undefined) this.push(data);
      this.push(null);
      return done();
    };
    if (typeof this._flush === 'function' && !this.destroyed) this._flush(flushed);
    else flushed();
  }
}

class PassThrough extends Transform {
  /**
   * @param {unknown} chunk
   * @param {string} _encoding
   * @param {Callback} done
   */
  _transform(chunk, _encoding, done) {
    done(null, chunk);
  }
}

module.exports = {
  Duplex: callable(Duplex),
  Transform: callable(Transform),
  PassThrough: callable(PassThrough),
};
