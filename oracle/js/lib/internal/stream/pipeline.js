'use strict';
// stream.pipeline().
// (stream-pipeline)

const host = require('../host');
const { missingArgs, validateAbortSignal, validateFunction } = require('../errors');
const { nextTick, queueMicrotask } = require('../ticks');
const { unmodelled } = require('../unmodelled');
const { SOURCE, once, releasesDiffer, requireRecentRelease } = require('./base');
const { isAsyncIterable, isIterable } = require('./consume');
const { PassThrough } = require('./duplex');
const errors = require('./errors');
const { finished, onAbort } = require('./finished');
const { pump } = require('./pump');
const traits = require('./traits');

/** @param {any} error */
const isPremature = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';

/** @param {unknown} value */
const isStream = (value) => traits.isStream(value, 'pipeline()');

class Pipeline {
  /** @type {any} */
  error;
  /** @type {unknown} What a final async function returned. */
  value;
  /** How many ends of links have yet to report. */
  open = 0;
  /** @type {Array<(error: unknown) => void>} */
  teardown = [];
  /** @type {Array<() => void>} Removes our listeners from a last stream that can still be read. */
  handBack = [];
  /** @type {any} Aborted when the pipeline is over. Only functions in it are given the signal. */
  controller;
  over = false;

  /** @param {(error: unknown, value: unknown) => void} callback */
  constructor(callback) {
    this.callback = callback;
  }

  /** @returns {(error?: unknown) => void} The report of one more end of a link. */
  expect() {
    this.open++;
    return (error) => this.update(error, --this.open === 0);
  }

  /**
   * An error that is no link's own report.
   * @param {unknown} error
   */
  interrupt(error) {
    this.update(error, !host.has('pipeline_waits_for_every_stream') && --this.open === 0);
  }

  /**
   * @param {unknown} error
   * @param {boolean} last
   */
  update(error, last) {
    if (error && error !== this.error && this.errorIsWeak()) this.error = error;
    if (!this.error && !last) return;
    while (this.teardown.length > 0) this.teardown.shift()?.(this.error);
    this.over = true;
    this.forgetSignal?.();
    this.controller?.abort();
    if (!last) return;
    if (!this.error) this.handBack.forEach((undo) => undo());
    nextTick(this.callback, this.error, this.value);
  }

  errorIsWeak() {
    if (!this.error || isPremature(this.error)) return true;
    return this.error.name === 'AbortError' && host.has('pipeline_prefers_real_errors');
  }

  /** The second argument of a function in the pipeline. */
  context() {
    this.controller ??= new (require('../abort').AbortController)();
    return { signal: this.controller.signal };
  }

  /**
   * Arranges for a stream to be destroyed if the pipeline is over before the stream is.
   * @param {any} stream
   * @param {{ readable: boolean, writable: boolean }} sides
   */
  own(stream, sides) {
    let done = false;
    stream.on('close', () => (done = true));
    this.teardown.push((error) => done || traits.giveUp(stream, error || errors.destroyed('pipe')));
    return finished(stream, sides, (/** @type {unknown} */ error) => (done = !error));
  }

  /**
   * @param {any} stream
   * @param {{ readable: boolean, writable: boolean }} sides
   * @param {boolean} end
   */
  enlist(stream, sides, end) {
    /** @param {any} error */
    const onError = (error) => {
      if (error && error.name !== 'AbortError' && !isPremature(error)) this.interrupt(error);
    };
    const disown = end ? this.own(stream, sides) : () => {};
    stream.on('error', onError);
    if (sides.readable || !traits.isReadable(stream)) return;
    this.handBack.push(disown, () => stream.off('error', onError));
  }

  /**
   * @param {any} from
   * @param {any} to
   * @param {boolean} end
   * @returns {() => void} Stops watching the destination.
   */
  join(from, to, end) {
    const [sourceDone, destinationDone] = [this.expect(), this.expect()];
    let ended = false;
    to.on('close', () => ended || this.interrupt(errors.prematureClose()));
    from.pipe(to, { end: false });
    const passEnd = () => {
      ended = true;
      to.end();
    };
    if (!end) sourceDone();
    else if (hasEnded(from)) nextTick(passEnd);
    else from.once('end', passEnd);
    finished(from, { readable: true, writable: false }, (/** @type {unknown} */ error) => {
      const { exhausted, life } = from[SOURCE];
      // A stream may close with data left to read, and still end.
      if (isPremature(error) && exhausted && !life.error) {
        from.once('end', sourceDone).once('error', sourceDone);
      } else sourceDone(error);
    });
    return finished(to, { readable: false, writable: true }, destinationDone);
  }

  /**
   * Turns what a final function returned into a stream.
   * @param {any} result
   * @param {boolean} end
   */
  conclude(result, end) {
    const outlet = new PassThrough({ objectMode: true });
    const done = this.expect();
    if (typeof result?.then === 'function') {
      const fulfilled = (/** @type {unknown} */ value) => {
        this.value = value;
        if (value !== null && value !== undefined) outlet.write(value);
        if (end) outlet.end();
        nextTick(done);
      };
      result.then(fulfilled, (/** @type {unknown} */ error) => {
        outlet.destroy(error);
        nextTick(done, error);
      });
    } else {
      pump(checked(result, isAsyncIterable), outlet, end, done);
    }
    this.handBack.push(this.own(outlet, { readable: false, writable: true }));
    return outlet;
  }

  /**
   * @param {any} input What the stages so far produce.
   * @param {any} stage
   * @param {boolean} last
   * @param {boolean} end
   */
  append(input, stage, last, end) {
    if (typeof stage === 'function') {
      const result = stage(checked(input, isIterable), this.context());
      return last ? this.conclude(result, end) : checked(result, isAsyncIterable);
    }
    checked(stage, (value) => isStream(value) && traits.hasWriteSide(value));
    if (stage.closed || stage.destroyed) releasesDiffer('pipeline() into a destroyed stream');
    this.enlist(stage, { readable: !last, writable: true }, end);
    if (input[SOURCE]) {
      const stopWatching = this.join(input, stage, end);
      if (last && traits.isReadable(stage)) this.handBack.push(stopWatching);
    } else {
      pump(checked(input, isIterable), stage, end, this.expect());
    }
    return stage;
  }

  /**
   * @param {any[]} stages
   * @param {{ signal?: any, end?: boolean }} options
   */
  run([first, ...rest], { signal, end }) {
    const abort = () => {
      const error = errors.aborted(signal ?? {});
      if (!host.has('pipeline_abort_has_cause')) delete error.cause;
      this.update(error, false);
    };
    if (signal?.aborted && host.has('add_abort_listener')) queueMicrotask(abort);
    else if (signal) this.forgetSignal = onAbort(signal, abort);
    if (isStream(first)) this.enlist(first, { readable: true, writable: false }, true);
    let output = checked(typeof first === 'function' ? first(this.context()) : first, isIterable);
    rest.forEach((stage, index) => {
      const last = index === rest.length - 1;
      output = this.append(output, stage, last, !last || end !== false);
    });
    if (this.over || signal?.aborted) nextTick(abort);
    return output;
  }
}

/** @param {any} stream */
function hasEnded(stream) {
  const { endEmitted, exhausted, life } = stream[SOURCE];
  return !life.error && (endEmitted || (exhausted && !host.has('pipes_may_start_late')));
}

/**
 * @param {any} value
 * @param {(value: unknown) => boolean} fits
 */
function checked(value, fits) {
  return fits(value) ? value : unmodelled('this kind of stage in a pipeline');
}

/**
 * @param {any[]} given The stages, or one array of them.
 * @param {{ signal?: any, end?: boolean }} options
 * @param {(error: unknown, value: unknown) => void} callback
 */
function runPipeline(given, options, callback) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  requireRecentRelease('pipeline()');
  if (stages.length < 2) throw missingArgs('streams');
  validateAbortSignal(options.signal, 'options.signal');
  return new Pipeline(once(callback)).run(stages, options);
}

/** @param {...any} args The stages, then a callback. */
function pipeline(...args) {
  const callback = args.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return runPipeline(args, {}, callback);
}

module.exports = { pipeline, runPipeline };
