'use strict';
// stream.Readable, as programs see it.

const host = require('../host');
const { validateObject } = require('../errors');
const { fitToRelease } = require('../members');
const { lacks, unmodelled } = require('../unmodelled');
const { LIFE, SET_UP, SOURCE, Stream, callable, defineGetters } = require('./base');
const errors = require('./errors');
const { Lifecycle, addLifecycleMembers } = require('./lifecycle');
const pace = require('./pace');
const { Source } = require('./source');

/** @typedef {(...args: any[]) => unknown} Listener */

class Readable extends Stream {
  /** @param {any} options */
  [SET_UP](options) {
    options ??= {};
    const life = (this[LIFE] = new Lifecycle(this, options));
    this[SOURCE] = new Source(this, options, false);
    life.start(options);
  }

  /** @returns {void} */
  _read() {
    throw errors.notImplemented('_read');
  }

  /**
   * @param {unknown} chunk
   * @param {string} [encoding]
   */
  push(chunk, encoding) {
    return sourceOf(this).accept(chunk, encoding, false);
  }

  /**
   * @param {unknown} chunk
   * @param {string} [encoding]
   */
  unshift(chunk, encoding) {
    return sourceOf(this).accept(chunk, encoding, true);
  }

  /** @param {any} [size] */
  read(size) {
    return sourceOf(this).read(Number.isInteger(size) ? size : Number.parseInt(size, 10));
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    sourceOf(this).decodeAs(encoding);
    return this;
  }

  pause() {
    pace.pause(sourceOf(this));
    return this;
  }

  resume() {
    pace.resume(sourceOf(this));
    return this;
  }

  isPaused() {
    return sourceOf(this).paused === true || sourceOf(this).flowing === false;
  }

  /**
   * @param {any} destination
   * @param {{ end?: boolean }} [options]
   */
  pipe(destination, options) {
    require('./pipe').pipe(sourceOf(this), destination, options);
    return destination;
  }

  /** @param {unknown} [destination] */
  unpipe(destination) {
    require('./pipe').unpipe(sourceOf(this), destination);
    return this;
  }

  /**
   * @param {string | symbol} event
   * @param {Listener} listener
   */
  on(event, listener) {
    super.on(event, listener);
    if (event === 'data') pace.dataListenerAdded(sourceOf(this));
    if (event === 'readable') pace.readableListenerAdded(sourceOf(this));
    return this;
  }

  /**
   * @param {string | symbol} event
   * @param {Listener} listener
   */
  removeListener(event, listener) {
    super.removeListener(event, listener);
    if (event === 'data' && this.listenerCount(event) === 0) sourceOf(this).subscribed = false;
    if (event === 'readable') pace.readableListenerRemoved(sourceOf(this));
    return this;
  }

  /** @param {...(string | symbol)} events One, or none for all. */
  removeAllListeners(...events) {
    super.removeAllListeners(...events);
    if ((events[0] ?? 'readable') === 'readable') pace.readableListenerRemoved(sourceOf(this));
    return this;
  }

  /**
   * @param {unknown} [error]
   * @param {unknown} [callback]
   */
  destroy(error, callback) {
    sourceOf(this).life.destroy(error, callback);
    return this;
  }

  /** @param {{ destroyOnReturn?: boolean }} [options] */
  iterator(options) {
    if (options !== undefined) validateObject(options, 'options');
    return require('./iterator').iterate(this, options?.destroyOnReturn !== false);
  }

  [Symbol.asyncIterator]() {
    return require('./iterator').iterate(this, true);
  }

  /** @param {unknown} [options] */
  toArray(options) {
    return require('./consume').toArray(this, options);
  }

  get readable() {
    const source = sourceOf(this);
    if (!source?.enabled) return false;
    return !source.endEmitted && !source.life.destroyed && !source.life.errorEmitted;
  }

  set readable(enabled) {
    if (this[SOURCE]) sourceOf(this).enabled = Boolean(enabled);
  }

  get readableFlowing() {
    return sourceOf(this).flowing;
  }

  set readableFlowing(flowing) {
    sourceOf(this).flowing = flowing;
  }

  /**
   * @param {unknown} iterable
   * @param {object} [options]
   * @returns {Readable}
   */
  static from(iterable, options) {
    return require('./from').from(Readable, iterable, options);
  }
}

/**
 * @param {any} stream
 * @returns {Source}
 */
const sourceOf = (stream) => stream[SOURCE];

const { prototype } = Readable;
Object.assign(prototype, { addListener: prototype.on, off: prototype.removeListener });
addLifecycleMembers(prototype);
defineGetters(prototype, {
  readableAborted: ({ [SOURCE]: side }) => side.enabled && !side.life.sound && !side.endEmitted,
  readableDidRead: (stream) => sourceOf(stream).didRead,
  readableEncoding: (stream) => sourceOf(stream).encoding,
  readableEnded: (stream) => sourceOf(stream).endEmitted,
  readableHighWaterMark: (stream) => sourceOf(stream).highWaterMark,
  readableLength: (stream) => sourceOf(stream).length,
  readableObjectMode: (stream) => sourceOf(stream).objectMode,
});

// A subclass may well have a `filter` or a `map` of its own, so these can be overwritten.
const OPERATORS = `asIndexedPairs compose drop every filter find flatMap forEach map reduce some
  take wrap`;
for (const name of OPERATORS.split(/\s+/)) {
  prototype[name] = () => unmodelled(`stream.Readable.${name}()`);
}
if (!host.has('readable_as_indexed_pairs')) delete prototype.asIndexedPairs;
fitToRelease(prototype, 'stream.Readable.prototype');
lacks(prototype, 'stream.Readable', 'readableBuffer');
lacks(Readable, 'stream.Readable', 'fromWeb toWeb wrap ReadableState');

module.exports = { Readable: callable(Readable), sourceOf };
