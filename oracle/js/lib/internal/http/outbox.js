'use strict';
// Carries an outgoing message to its socket: what is corked, what is queued, and when it finishes.
// (http-chunks)

const host = require('../host');
const { Buffer } = require('../../node/buffer');
const { SMALL_BYTES } = require('../net/wire');
const errors = require('../stream/errors');
const { sinkOf } = require('../stream/writable');
const { nextTick } = require('../ticks');
const { unmodelled } = require('../unmodelled');
const { Head } = require('./head');

/** On a socket: the outgoing message whose turn it is. */
const CURRENT = Symbol('current message');
/** On a socket: its request has been told of a failure. */
const FAILED = Symbol('failed');

/** @typedef {(error?: unknown) => void} Callback */
/** @typedef {{ data: any, encoding?: string, callback?: Callback }} Piece */

/** @param {Piece} piece */
const bytesIn = ({ data, encoding }) => Buffer.byteLength(data, encoding);

class Outbox {
  head = new Head();
  headSent = false;
  /** @type {Piece[]} What waits for a socket. */
  queue = [];
  /** @type {Piece[] | undefined} The writes of this tick, where they go out as one chunk. */
  gathered;
  needDrain = false;
  /** 'finish' has been emitted. */
  finished = false;
  /** @type {Callback[]} */
  endCallbacks = [];
  /** @type {unknown} Why the message was destroyed. */
  error = null;
  closed = false;

  /** @param {any} message */
  constructor(message) {
    this.message = message;
  }

  get queued() {
    return this.queue.reduce((sum, piece) => sum + piece.data.length, 0);
  }

  get length() {
    return this.queued + (this.message.socket?.writableLength ?? 0);
  }

  get hasTurn() {
    return this.message.socket?.[CURRENT] === this.message;
  }

  /**
   * @param {any} data
   * @param {string} [encoding]
   * @param {Callback} [callback]
   * @returns {boolean} Whether there is room for more.
   */
  send(data, encoding, callback) {
    const { socket, writableHighWaterMark } = this.message;
    if (!this.headSent && this.head.text !== undefined) {
      const joins = typeof data === 'string' && ['utf8', 'latin1'].includes(encoding || 'utf8');
      if (joins) data = this.head.text + data;
      else this.queue.unshift({ data: this.head.text, encoding: 'latin1' });
      this.headSent = true;
    }
    if (socket?.destroyed) return false;
    if (this.hasTurn && socket.writable) {
      this.sendQueue();
      return socket.write(data, encoding, callback);
    }
    this.queue.push({ data, encoding, callback });
    return this.queued < writableHighWaterMark;
  }

  /** @returns {boolean} Whether anything was sent, with room to spare. */
  sendQueue() {
    const { socket } = this.message;
    if (this.queue.length === 0) return false;
    socket.cork();
    const results = this.queue.splice(0).map((p) => socket.write(p.data, p.encoding, p.callback));
    socket.uncork();
    return results.pop();
  }

  /** The message has been given its socket. */
  start() {
    if (!this.message.socket.writable) return;
    const room = this.sendQueue();
    if (this.message.finished) this.message.emit('prefinish');
    else if (room) this.drained();
  }

  drained() {
    if (!this.needDrain || this.message.finished) return;
    this.needDrain = false;
    this.message.emit('drain');
  }

  /** Holds the socket back until the next tick, so that the writes of this one travel together. */
  corkForTick() {
    const { socket } = this.message;
    if (!socket || socket.writableCorked) return;
    socket.cork();
    if (!host.has('http_writes_share_a_chunk')) {
      nextTick(() => socket.uncork());
      return;
    }
    this.gathered = [];
    nextTick(() => {
      if (!this.gathered) return;
      this.sendGathered();
      socket.uncork();
      if (this.length === 0) this.drained();
    });
  }

  /**
   * @param {Piece} piece
   * @returns {boolean} Whether there is room for more.
   */
  sendBody(piece) {
    if (bytesIn(piece) > SMALL_BYTES) unmodelled(`an HTTP body of over ${SMALL_BYTES} bytes`);
    const { data, encoding, callback } = piece;
    const framed = this.head.chunked && (data.length > 0 || Boolean(this.gathered?.length));
    if (!framed) return this.send(data, encoding, callback);
    if (!this.gathered) return this.sendChunk([piece], callback);
    this.gathered.push(piece);
    return true;
  }

  /**
   * @param {Piece[]} pieces
   * @param {Callback} [callback]
   */
  sendChunk(pieces, callback) {
    const size = pieces.reduce((sum, piece) => sum + bytesIn(piece), 0);
    this.send(`${size.toString(16)}\r\n`, 'latin1');
    for (const { data, encoding } of pieces) this.send(data, encoding);
    return this.send('\r\n', 'latin1', callback);
  }

  sendGathered() {
    const { socket, destroyed } = this.message;
    const pieces = this.gathered ?? [];
    this.gathered = undefined;
    if (pieces.length === 0) return;
    if (destroyed || socket.destroyed) {
      const error = this.error || socket.errored || errors.destroyed('write');
      for (const { callback } of pieces) if (callback) nextTick(callback, error);
    } else {
      this.sendChunk(pieces, (error) => pieces.forEach(({ callback }) => callback?.(error)));
    }
  }

  /** @param {boolean} hadData Whether end() brought a piece of the body. */
  seal(hadData) {
    const { message, head } = this;
    /** @type {Callback} */
    const finish = (error) => this.finish(error);
    this.sendGathered();
    if (head.chunked) this.send('0\r\n\r\n', 'latin1', finish);
    else if (!this.headSent || this.length > 0 || hadData) this.send('', 'latin1', finish);
    else nextTick(finish);
    if (message.socket) sinkOf(message.socket).uncork(true);
    message.finished = true;
    if (this.queue.length === 0 && this.hasTurn) message.emit('prefinish');
  }

  /** @param {unknown} writeError */
  finish(writeError) {
    const { socket } = this.message;
    const reported = socket?.[FAILED];
    const error = writeError || this.error || socket?.errored;
    const failed = reported || (error && host.has('http_finish_needs_success'));
    this.finished = !failed;
    for (const callback of this.endCallbacks.splice(0)) {
      callback(failed ? error || errors.destroyed('end') : null);
    }
    if (!failed) this.message.emit('finish');
  }

  /** @param {Callback} callback */
  afterEnd(callback) {
    if (host.has('http_finish_needs_success')) this.endCallbacks.push(callback);
    else this.message.once('finish', callback);
  }

  close() {
    this.message.destroyed = this.closed = true;
    this.message.emit('close');
  }
}

module.exports = { CURRENT, FAILED, Outbox };
