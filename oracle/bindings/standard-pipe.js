'use strict';
// Writes to standard output or standard error, whose reader may be slow.
//
// Once the pipe may be full, any write may have to wait for a poll phase. Trying both for each
// write would be endless, and few programs could tell. So only a write with a callback may wait.
// The others finish at once, and what Node would have counted for them is a value that varies.

const { Job, submit } = require('../core/pool');
const { thisStep } = require('../core/steps');
const host = require('../engine/host');
const library = require('../engine/library');
const { defineProperty } = require('../engine/natives');
const { unmodelled } = require('../engine/unmodelled');
const { err, out } = require('../kernel/output');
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

/** @param {unknown} callback */
const isSilent = (callback = NO_CALLBACK) =>
  callback === NO_CALLBACK ||
  callback === console._stdoutErrorHandler ||
  callback === console._stderrErrorHandler;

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
    const hasGone = output.pipe.mark();
    // Node does not copy a buffer, so a later change to it may be printed.
    if (!this.blocks && output.compared && chunks.some((chunk) => typeof chunk !== 'string'))
      host.doubt('a buffer that waits for room in a full pipe is not modelled');
    const isAwaited = this.#countCallbacks(chunks.length) > 0;
    const waits = isAwaited && !this.blocks && this.#waits();
    if (this.blocks || (isAwaited && !waits)) hasGone();
    this.#pad();
    if (!waits) return [undefined, size];
    const finish = () => {
      hasGone();
      this.#pad();
      // The stream may have joined this write to the next, or it may have been taken at once after
      // waiting behind another.
      if (this.#countCallbacks(Infinity) > 0) host.doubt(SEVERAL_DELAYED);
      if (host.either()) require('../core/ticks').nextTick(done);
      else done();
    };
    // A job that may take either lane can end at any place in any later poll, as this write can.
    submit(1, finish, Job.NEEDS_NO_THREAD | Job.MAY_USE_RING);
    return ['EAGAIN', size];
  }

  /** @param {number} chunks Several come from the stream's queue, which still holds them. */
  #countCallbacks(chunks) {
    const state = this.#handle[OWNER]._writableState;
    const writes = chunks > 1 ? state.getBuffer() : [{ callback: state.writecb }];
    const count = writes.filter((/** @type {any} */ write) => !isSilent(write.callback)).length;
    if (count > 1) host.doubt(SEVERAL_DELAYED);
    return count;
  }

  #waits() {
    const isFirstOfStep = this.#askedInStep !== thisStep();
    this.#askedInStep = thisStep();
    if (!isFirstOfStep) host.doubt(SEVERAL_DELAYED);
    return isFirstOfStep && host.late();
  }

  /** Gives the stream the least length that it could have, or the greatest. write() tests that. */
  #pad() {
    const { unfinished } = this.#output.pipe;
    if (unfinished > 0) this.#readerIsSlow ??= host.late();
    if (!this.#readerIsSlow) return;
    const { _events: listeners, _writableState: state } = this.#handle[OWNER];
    const padding = unfinished * host.vary('how full a standard stream is');
    state.length += padding - this.#padding;
    this.#padding = padding;
    if (unfinished < state.highWaterMark) return;
    const refuse = () => unmodelled('when a standard stream drains, which depends on its reader,');
    if (listeners.drain) refuse();
    defineProperty(listeners, 'drain', { set: refuse, configurable: true });
  }
}

module.exports = { StandardPipe };
