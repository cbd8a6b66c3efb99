'use strict';
// process.stdout and process.stderr.

const host = require('./host');
const EventEmitter = require('../node/events');
const { callWritten, out, err } = require('./output');
const { thisStep } = require('./steps');
const { lacks, unmodelled } = require('./unmodelled');
const { markOpaque } = require('./opaque');

/** Each came in some release between Node 12 and 18. */
const NEWER = `closed errored writableCorked writableEnded writableFinished writableNeedDrain
  writableObjectMode`;

/** @typedef {import('./output').WriteCallback} WriteCallback */

/** The lowest of any release */
const HIGH_WATER_MARK = 16 * 1024;

const SEVERAL_DELAYED = 'more than one callback of a write to a full pipe';

const doubtFullness = () => host.doubt('how full a standard stream is depends on its reader');

/**
 * @param {unknown} chunk
 * @param {unknown} encoding
 * @returns {string | Uint8Array}
 */
function toData(chunk, encoding) {
  if (chunk instanceof Uint8Array) return chunk;
  if (typeof chunk === 'string') {
    if (!encoding || encoding === 'utf8') return chunk;
    return require('../node/buffer').Buffer.from(chunk, encoding);
  }
  const { codedError, invalidArgType } = require('./errors');
  if (chunk === null) {
    throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  }
  const views = host.has('streams_take_any_view') ? ['TypedArray', 'DataView'] : ['Uint8Array'];
  if (ArrayBuffer.isView(chunk)) unmodelled('writing a view other than Uint8Array');
  throw invalidArgType('chunk', ['string', 'Buffer', ...views], chunk);
}

class Socket extends EventEmitter {
  #output;
  #needsDrain = false;
  #isDelaying = false;
  /** @type {object | undefined} */
  #askedInStep;
  /** @type {boolean | undefined} */
  #readerIsSlow;

  /**
   * @param {number} fd
   * @param {typeof out} output
   */
  constructor(fd, output) {
    super();
    this.#output = output;
    output.stream = this;
    output.blocks = false;
    output.originalWrite = this.write;
    Object.assign(this, { fd, _isStdio: true, writable: true, readable: false, destroyed: false });
    Object.assign(this, { writableCorked: 0 });
    Object.assign(this, { writableEnded: false, writableFinished: false, closed: false });
    Object.assign(this, { writableObjectMode: false, errored: null });
    if (!host.has('all_apis_are_modelled')) lacks(this, 'on this release, process.stdout', NEWER);
  }

  /**
   * @param {unknown} chunk
   * @param {unknown} [encoding]
   * @param {any} [callback]
   */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (typeof callback !== 'function') callback = undefined;
    const data = toData(chunk, encoding);
    this.#output.send(data);
    // Node does not copy one, so a later change to it may be printed.
    if (chunk instanceof Uint8Array && this.#output.compared && this.#output.pipe.mayBeFull)
      host.doubt('a buffer that waits for room in a full pipe is not modelled');
    const overflows = data.length >= HIGH_WATER_MARK && !host.has('write_measures_afterwards');
    if (overflows) this.#announceDrain(callback);
    else if (!callback || !this.#delays(callback)) this.#output.acknowledge(callback);
    return !overflows && !this.#pushesBack();
  }

  /**
   * Older releases refuse more after a large write, even if the pipe takes it at once.
   * @param {WriteCallback} [callback]
   */
  #announceDrain(callback) {
    const done = () => {
      const neededDrain = this.#needsDrain;
      this.#needsDrain = false;
      if (neededDrain) this.emit('drain');
      if (callback) callWritten(callback);
    };
    this.#needsDrain = true;
    if (!callback || !this.#delays(done)) this.#output.acknowledge(done);
    this.#doubtDrain();
  }

  /**
   * Whether a full pipe holds this write's callback back until a poll phase.
   * @param {WriteCallback} callback
   */
  #delays(callback) {
    const { pipe } = this.#output;
    if (!pipe.mayBeFull) return false;
    if (this.#isDelaying) unmodelled(SEVERAL_DELAYED);
    const hasGone = pipe.mark();
    const isFirstOfStep = this.#askedInStep !== thisStep();
    this.#askedInStep = thisStep();
    if (!isFirstOfStep) host.doubt(`${SEVERAL_DELAYED} is not modelled`);
    if (!isFirstOfStep || !host.late()) {
      hasGone();
      return false;
    }
    const finish = () => {
      this.#isDelaying = false;
      hasGone();
      // If it waited behind another write, it may itself be taken at once.
      if (host.either()) this.#output.acknowledge(callback);
      else callWritten(callback);
    };
    this.#isDelaying = true;
    // A job that may take either lane can end at any place in any later poll, as this write can.
    const { Job, submit } = require('./pool');
    submit(1, finish, Job.NEEDS_NO_THREAD | Job.MAY_USE_RING);
    return true;
  }

  /** With a slow reader any write may return false from here on, so nothing may depend on that. */
  #pushesBack() {
    if (this.#output.pipe.backlog < HIGH_WATER_MARK) return false;
    this.#doubtDrain();
    this.#readerIsSlow ??= host.late();
    return this.#readerIsSlow && host.vary('whether a standard stream has room') === 1;
  }

  #doubtDrain() {
    const { pipe } = this.#output;
    if (pipe.backlog >= HIGH_WATER_MARK && this.listenerCount('drain') > 0) doubtFullness();
  }

  get writableLength() {
    if (this.#output.pipe.mayBeFull) doubtFullness();
    return 0;
  }

  get writableNeedDrain() {
    if (this.#output.pipe.mayBeFull) doubtFullness();
    return this.#needsDrain;
  }

  /**
   * @param {string | symbol} name
   * @param {any} listener
   */
  on(name, listener) {
    super.on(name, listener);
    this.#doubtDrain();
    return this;
  }
}

markOpaque(Socket.prototype, 'a standard stream');
lacks(
  Socket.prototype,
  'process.stdout',
  `end destroy destroySoon cork uncork setDefaultEncoding setEncoding pipe unpipe read pause resume
   ref unref address setTimeout setNoDelay setKeepAlive bytesWritten bytesRead bufferSize pending
   connecting readyState writableHighWaterMark writableBuffer _handle _write _writev _type`,
);

module.exports = { stdout: new Socket(1, out), stderr: new Socket(2, err) };
