'use strict';
// process.stdout and process.stderr.

const host = require('./host');
const EventEmitter = require('../node/events');
const { out, err } = require('./output');
const { nextTick } = require('./ticks');
const { lacks, unmodelled } = require('./unmodelled');
const { markOpaque } = require('./opaque');

// From this size on, whether a write is taken whole depends on the release and on the reader.
const LARGE_WRITE = 16 * 1024;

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

  /**
   * @param {number} fd
   * @param {typeof out} output
   */
  constructor(fd, output) {
    super();
    this.#output = output;
    output.stream = this;
    output.originalWrite = this.write;
    Object.assign(this, { fd, _isStdio: true, writable: true, readable: false, destroyed: false });
    Object.assign(this, { writableNeedDrain: false, writableLength: 0, writableCorked: 0 });
    Object.assign(this, { writableEnded: false, writableFinished: false, closed: false });
    Object.assign(this, { writableObjectMode: false, errored: null });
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
    const large = data.length >= LARGE_WRITE;
    if (large && callback) unmodelled('the callback of a large write to a standard stream');
    this.#output.write(data, false, callback);
    if (!large || host.vary('the result of a large write to a standard stream')) return true;
    nextTick(() => this.emit('drain'));
    return false;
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
