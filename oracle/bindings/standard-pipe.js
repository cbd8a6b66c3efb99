'use strict';
// Writes to standard output or standard error, whose reader may be slow.
//
// Once the pipe may be full, any write may have to wait for a poll phase. Trying both for each
// write would be endless, and few programs could tell. So only a write with a callback may wait.
// The others finish at once, and what write() returns for them is a value that varies.

const { Job, submit } = require('../core/pool');
const { thisStep } = require('../core/steps');
const host = require('../engine/host');
const { hasOwn } = require('../engine/intrinsics');
const library = require('../engine/library');
const { watch } = require('../engine/members');
const { define, defineProperty } = require('../engine/natives');
const { err, out } = require('../core/output');
const { internalBinding } = require('./index');

const { owner_symbol: OWNER } = internalBinding('symbols');
const console = library.require('internal/console/global');

/** What a stream has for the callback of a write that was given none. */
const NO_CALLBACK = (() => {
  const stream = new (library.require('stream').Writable)({ write() {} });
  stream.write(new Uint8Array(1));
  return stream._writableState.writecb;
})();

const SEVERAL_DELAYED = 'more than one callback of a write to a full pipe is not modelled';

const doubtFullness = () => host.doubt('how full a standard stream is depends on its reader');

/** @param {unknown} callback */
const isConsoles = (callback) =>
  callback === console._stdoutErrorHandler || callback === console._stderrErrorHandler;

/** @param {unknown} callback */
const isProgramsCallback = (callback) => callback !== NO_CALLBACK && !isConsoles(callback);

/**
 * From now on, to ask the socket how much it holds is to cast doubt.
 * @param {any} socket
 * @param {() => void} beforeCork A corked write returns its answer without coming here.
 */
function guardLength(socket, beforeCork) {
  watch(socket, '_writableState', doubtFullness);
  for (const name of ['cork', 'writableBuffer', 'writableLength', 'writableNeedDrain']) {
    const get = () => {
      (name === 'cork' ? beforeCork : doubtFullness)();
      return Reflect.get(Object.getPrototypeOf(socket), name, socket);
    };
    const set = (/** @type {unknown} */ value) => (doubtFullness(), define(socket, name, value));
    if (!hasOwn(socket, name)) defineProperty(socket, name, { get, set, configurable: true });
  }
}

/** @param {any} socket The same for a listener for 'drain'. */
function guardDrain({ _events: listeners }) {
  if (listeners.drain) return doubtFullness();
  /** @param {unknown} value */
  const set = (value) => {
    doubtFullness();
    defineProperty(listeners, 'drain', { value, writable: true, enumerable: true });
  };
  return void defineProperty(listeners, 'drain', { set, enumerable: false, configurable: true });
}

class StandardPipe {
  blocks = false;
  #handle;
  #output;
  /** @type {object | undefined} The last step in which a write might have waited. */
  #askedInStep;
  /** @type {boolean | undefined} */
  #readerIsSlow;
  /** How much has been added to the length of the stream. */
  #padding = 0;
  #isGuarded = false;
  #isDrainGuarded = false;

  /**
   * @param {any} handle
   * @param {number} descriptor
   */
  constructor(handle, descriptor) {
    this.#handle = handle;
    this.descriptor = descriptor;
    this.#output = descriptor === 1 ? out : err;
  }

  /** @type {import('./stream_wrap').Sink} */
  write(chunks, done) {
    const output = this.#output;
    let size = 0;
    for (let i = 0; i < chunks.length; i++) size += output.send(chunks[i]);
    if (!output.pipe.mayBeFull) return [undefined, size];
    // Node does not copy a buffer, so a later change to it may be printed.
    if (!this.blocks && output.compared && chunks.some((chunk) => typeof chunk !== 'string'))
      host.doubt('a buffer that waits for room in a full pipe is not modelled');
    const state = this.#handle[OWNER]._writableState;
    // Several chunks come from the stream's queue, which still holds them.
    const isAwaited = chunks.length > 1 ? this.#queueAwaits() : isProgramsCallback(state.writecb);
    const waits = isAwaited && !this.blocks && this.#waits();
    if (this.blocks || (isAwaited && !waits)) output.pipe.mark()();
    // The console ignores what write() returns. But in Node 18 that depends on the write before.
    this.#pad(!isConsoles(state.writecb) || !host.has('library_20'));
    if (!waits) return [undefined, size];
    const hasGone = output.pipe.mark();
    const finish = () => {
      hasGone();
      this.#pad(true);
      // The stream may have joined this write to the next, or it may have been taken at once after
      // waiting behind another.
      if (this.#queueAwaits()) host.doubt(SEVERAL_DELAYED);
      if (host.either()) require('../core/ticks').nextTick(done);
      else done();
    };
    // A job that may take either lane can end at any place in any later poll, as this write can.
    submit(1, finish, Job.NEEDS_NO_THREAD | Job.MAY_USE_RING);
    return ['EAGAIN', size];
  }

  /** A stream ends only once its writes have gone, and those that finished at once may not have. */
  end() {
    if (this.#output.pipe.unfinished > 0) doubtFullness();
  }

  /** Whether the program waits for one of the writes that the stream has queued. */
  #queueAwaits() {
    /** @type {{ callback?: unknown }[]} */
    const writes = this.#handle[OWNER]._writableState.getBuffer();
    const { length } = writes.filter(({ callback }) => callback && isProgramsCallback(callback));
    if (length > 1) host.doubt(SEVERAL_DELAYED);
    return length > 0;
  }

  #waits() {
    const isFirstOfStep = this.#askedInStep !== thisStep();
    this.#askedInStep = thisStep();
    if (!isFirstOfStep) host.doubt(SEVERAL_DELAYED);
    return isFirstOfStep && host.late();
  }

  /**
   * Gives the stream the least length that it could have, or the greatest.
   * @param {boolean} shows Whether the program may look at what write() makes of that.
   */
  #pad(shows) {
    const { unfinished } = this.#output.pipe;
    const socket = this.#handle[OWNER];
    const state = socket._writableState;
    if (unfinished > 0 && !this.#isGuarded) guardLength(socket, () => this.#pad(true));
    this.#isGuarded ||= unfinished > 0;
    if (unfinished >= state.highWaterMark && !this.#isDrainGuarded) guardDrain(socket);
    this.#isDrainGuarded ||= unfinished >= state.highWaterMark;
    if (shows && unfinished > 0) this.#readerIsSlow ??= host.late();
    if (!this.#readerIsSlow) return;
    const padding = unfinished * host.vary('whether a standard stream has room');
    state.length += padding - this.#padding;
    this.#padding = padding;
  }
}

module.exports = { StandardPipe };
