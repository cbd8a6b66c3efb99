'use strict';
// stream.finished() and stream.addAbortSignal().
// (stream-finished)

const host = require('../host');
const {
  invalidArgType,
  validateAbortSignal,
  validateFunction,
  validateObject,
} = require('../errors');
const { nextTick } = require('../ticks');
const { LIFE, OUTGOING, SINK, SOURCE, requireRecentRelease } = require('./base');
const errors = require('./errors');
const traits = require('./traits');

const KINDS = ['ReadableStream', 'WritableStream', 'Stream'];

/**
 * @param {any} signal
 * @param {() => void} listener
 * @returns {() => void} Removes the listener.
 */
function onAbort(signal, listener) {
  const { kResistStop } = require('../event-target');
  signal.addEventListener('abort', listener, { once: true, [kResistStop]: true });
  return () => signal.removeEventListener('abort', listener);
}

/** Waits for the chosen sides of one stream to be done with. */
class Watch {
  /** @type {Array<[string, Function]>} */
  listeners = [];
  /** @type {(() => void) | undefined} */
  forgetSignal;

  /**
   * @param {any} stream
   * @param {any} options
   * @param {Function} callback
   */
  constructor(stream, options, callback) {
    const readSide = traits.hasReadSide(stream);
    const writeSide = traits.hasWriteSide(stream);
    this.stream = stream;
    /** @type {Function | undefined} */
    this.callback = callback;
    this.reads = options.readable ?? readSide;
    this.writes = options.writable ?? writeSide;
    this.readDone = traits.isReadOut(stream);
    this.writeDone = traits.isWrittenOut(stream);
    this.awaitsClose =
      traits.willClose(stream) && this.reads === readSide && this.writes === writeSide;
  }

  /** @param {unknown} [error] */
  settle(error) {
    const { callback } = this;
    this.callback = undefined;
    this.forgetSignal?.();
    callback?.apply(this.stream, error ? [error] : []);
  }

  /**
   * @param {string} event
   * @param {(...args: any[]) => void} listener
   */
  listen(event, listener) {
    this.listeners.push([event, listener]);
    this.stream.on(event, listener);
  }

  stopListening() {
    for (const [event, listener] of this.listeners.splice(0)) this.stream.off(event, listener);
  }

  cancel() {
    this.callback = undefined;
    this.stopListening();
  }

  /** @param {boolean} otherSideLingers It is open, and nobody here waits for it. */
  sideDone(otherSideLingers) {
    if (this.stream.destroyed) this.awaitsClose = false;
    if (this.awaitsClose && !otherSideLingers) return;
    if ((!this.reads || this.readDone) && (!this.writes || this.writeDone)) this.settle();
  }

  ownError() {
    const error = this.stream[LIFE]?.error;
    return typeof error === 'boolean' ? null : error;
  }

  errorAtClose() {
    const { stream } = this;
    const reading = this.reads && !this.readDone && stream.pause && traits.hasReadSide(stream);
    const cutShort =
      (reading && !traits.isReadOut(stream)) ||
      (this.writes && !this.writeDone && !traits.isWrittenOut(stream));
    return this.ownError() || (cutShort ? errors.prematureClose() : null);
  }

  /** Whether a stream that has not closed is past the events that would settle the watch. */
  isOverAlready() {
    const { stream, awaitsClose } = this;
    if (stream[LIFE]?.errorEmitted) return !awaitsClose;
    const readable = traits.isReadable(stream);
    const writable = traits.isWritable(stream);
    if (!this.reads && (!awaitsClose || readable) && (this.writeDone || writable === false)) {
      if (!stream[SINK]?.owed || !host.has('finished_awaits_write_callbacks')) return true;
    }
    if (!this.writes && (!awaitsClose || writable) && (this.readDone || readable === false)) {
      return true;
    }
    return Boolean(stream[SOURCE] && stream.req && stream.aborted);
  }

  /** @param {boolean} catchErrors */
  subscribe(catchErrors) {
    const { stream } = this;
    const closed = () => this.settle(this.errorAtClose());
    const finished = () => {
      this.writeDone = true;
      this.sideDone(stream.readable && !this.reads);
    };
    if (stream[OUTGOING] === 'request') this.listen('abort', closed);
    if (!this.awaitsClose && typeof stream.aborted === 'boolean') this.listen('aborted', closed);
    this.listen('end', () => {
      this.readDone = true;
      this.sideDone(stream.writable && !this.writes);
    });
    this.listen('finish', finished);
    if (catchErrors) this.listen('error', (error) => this.settle(error));
    this.listen('close', closed);
  }

  /** @param {any} options */
  start({ signal, error }) {
    const { closed } = this.stream;
    const over = closed || this.isOverAlready();
    if (over && !closed) requireRecentRelease('finished() on a stream that is over but open');
    const result = () => (closed ? this.errorAtClose() : this.ownError());
    if ((over || signal?.aborted) && host.has('finished_settles_up_front')) {
      const known = over ? result() : errors.aborted(signal);
      if (over && error !== false) this.listen('error', () => {});
      nextTick(() => this.settle(known));
      return;
    }
    this.subscribe(error !== false);
    if (over) nextTick(() => this.settle(result()));
    if (!signal || closed) return;
    const abort = () => {
      this.stopListening();
      this.settle(errors.aborted(signal));
    };
    if (signal.aborted) nextTick(abort);
    else this.forgetSignal = onAbort(signal, abort);
  }
}

/**
 * @param {any} stream
 * @param {...any} rest Options, which may be left out, and a callback.
 * @returns {() => void} Removes the listeners.
 */
function finished(stream, ...rest) {
  const [options, callback] = rest.length === 1 ? [{}, rest[0]] : [rest[0] ?? {}, rest[1]];
  validateObject(options, 'options');
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  if (!traits.isStream(stream, 'finished()')) throw invalidArgType('stream', KINDS, stream);
  if (stream[OUTGOING]) requireRecentRelease('finished() on an outgoing HTTP message');
  const watch = new Watch(stream, options, callback);
  watch.start(options);
  return () => watch.cancel();
}

/**
 * @template T
 * @param {any} signal
 * @param {T & { destroy(error: Error): unknown }} stream
 * @returns {T}
 */
function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || !('aborted' in signal)) {
    throw invalidArgType('signal', 'AbortSignal', signal);
  }
  if (!traits.isStream(stream, 'a signal')) throw invalidArgType('stream', KINDS, stream);
  const abort = () => stream.destroy(errors.aborted(signal));
  if (signal.aborted) abort();
  else finished(stream, onAbort(signal, abort));
  return stream;
}

module.exports = { addAbortSignal, finished, onAbort };
