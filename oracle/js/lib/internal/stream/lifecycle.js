'use strict';
// What the two sides of a stream share: construction, failure and destruction.
// (stream-construct, stream-destroy)

const host = require('../host');
const { nextTick } = require('../ticks');
const {
  LIFE,
  SINK,
  SOURCE,
  defineGetters,
  once,
  refuseDisposal,
  requireRecentRelease,
} = require('./base');
const errors = require('./errors');
const { adoptMethods } = require('./options');

class Lifecycle {
  /** False while `_construct` is at work. */
  ready = true;
  destroyed = false;
  /** `_destroy` has called back. */
  closed = false;
  /** @type {any} */
  error = null;
  errorEmitted = false;
  closeEmitted = false;
  /** @type {((error: unknown) => void) | undefined} A destroy() that waits for `_construct`. */
  postponed;

  /**
   * @param {any} stream
   * @param {any} options
   */
  constructor(stream, options) {
    this.stream = stream;
    this.autoDestroy = options.autoDestroy !== false;
    this.emitClose = options.emitClose !== false;
  }

  /** Neither destroyed nor failed. */
  get sound() {
    return !this.destroyed && !this.error;
  }

  /**
   * The last step of setting a stream up, once its sides exist.
   * @param {any} options
   */
  start(options) {
    const { stream } = this;
    adoptMethods(stream, options, ['destroy', 'construct']);
    if (options.signal) require('./finished').addAbortSignal(options.signal, stream);
    if (typeof stream._construct !== 'function') return;
    requireRecentRelease('_construct');
    this.ready = false;
    nextTick(() => {
      /** @param {unknown} error */
      const done = (error) => nextTick(() => this.constructed(error));
      try {
        stream._construct(done);
      } catch (error) {
        done(error);
      }
    });
  }

  /** @param {unknown} error */
  constructed(error) {
    if (this.ready) return this.fail(error ?? errors.multipleCallback());
    this.ready = true;
    if (this.destroyed) return this.postponed?.(error);
    if (error) return this.fail(error, true);
    const proceed = () => {
      this.stream[SOURCE]?.constructed();
      this.stream[SINK]?.constructed();
    };
    return host.has('construct_proceeds_at_once') ? proceed() : nextTick(proceed);
  }

  /**
   * Keeps the first error.
   * @param {unknown} error
   */
  record(error) {
    if (error) this.error ||= error;
  }

  /**
   * @param {unknown} error
   * @param {boolean} [later] Without autoDestroy, whether 'error' waits for a tick.
   * @returns {void}
   */
  fail(error, later) {
    if (this.destroyed) return;
    if (this.autoDestroy) {
      this.stream.destroy(error);
    } else if (error) {
      this.record(error);
      if (later) nextTick(() => this.emitError(error));
      else this.emitError(error);
    }
  }

  /** @param {unknown} error */
  emitError(error) {
    if (this.errorEmitted) return;
    this.errorEmitted = true;
    this.stream.emit('error', error);
  }

  /** Destroys a stream whose sides have both run out. */
  retire() {
    const { [SOURCE]: source, [SINK]: sink } = this.stream;
    const readDone = !source || source.endEmitted || !source.enabled;
    const writeDone = !sink || sink.finished || !sink.enabled;
    if (this.autoDestroy && readDone && writeDone) this.stream.destroy();
  }

  /**
   * @param {unknown} error
   * @param {unknown} callback
   */
  destroy(error, callback) {
    const done = typeof callback === 'function' ? callback : () => {};
    if (this.destroyed) {
      done();
      return;
    }
    this.record(error);
    this.destroyed = true;
    if (this.ready) this.release(error, done);
    else this.postponed = (cause) => this.release(errors.combine(cause, error), done);
  }

  /**
   * @param {unknown} cause
   * @param {Function} done
   */
  release(cause, done) {
    const released = once((/** @type {unknown} */ error) => {
      this.record(error);
      this.closed = true;
      done(error);
      nextTick(() => {
        if (error) this.emitError(error);
        this.closeEmitted = true;
        if (this.emitClose) this.stream.emit('close');
      });
    });
    try {
      this.stream._destroy(cause || null, released);
    } catch (error) {
      released(error);
    }
  }
}

/**
 * Gives a stream class the members that have to do with its lifecycle.
 * @param {any} prototype
 */
function addLifecycleMembers(prototype) {
  defineGetters(prototype, {
    closed: (stream) => stream[LIFE]?.closed ?? false,
    errored: (stream) => stream[LIFE]?.error ?? null,
  });
  Object.defineProperty(prototype, 'destroyed', {
    configurable: true,
    get() {
      return this[LIFE]?.destroyed ?? false;
    },
    set(value) {
      if (this[LIFE]) this[LIFE].destroyed = Boolean(value);
    },
  });
  prototype._destroy = (/** @type {unknown} */ error, /** @type {Function} */ done) => done(error);
  prototype[Symbol.for('nodejs.rejection')] = function (/** @type {unknown} */ error) {
    this.destroy(error);
  };
  refuseDisposal(prototype, 'a stream');
}

module.exports = { Lifecycle, addLifecycleMembers };
