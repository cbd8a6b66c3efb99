'use strict';
// http.OutgoingMessage: what a client's request and a server's response have in common.

const host = require('../host');
const { Buffer } = require('../../node/buffer');
const { invalidArgType, validateString } = require('../errors');
const { fitToRelease } = require('../members');
const { plainError } = require('../net/errors');
const { markOpaque } = require('../opaque');
const { Stream, defineGetters, hiddenKey, releasesDiffer } = require('../stream/base');
const errors = require('../stream/errors');
const { getDefaultHighWaterMark } = require('../stream/options');
const { nextTick } = require('../ticks');
const { lacks, unmodelled } = require('../unmodelled');
const { checkField } = require('./head');
const { reveal, socketProperty } = require('./keep-alive');
const { Outbox } = require('./outbox');

/** @typedef {import('./outbox').Callback} Callback */

const REJECTION = Symbol.for('nodejs.rejection');
const OUTBOX = hiddenKey('outbox');
/** A method of subclasses that renders the head, if the program has not. */
const RENDER = hiddenKey('render the head');

/**
 * @param {any} message
 * @returns {Outbox}
 */
const outboxOf = (message) => message[OUTBOX];

/**
 * @param {OutgoingMessage} message
 * @param {string} verb
 */
function headToChange(message, verb) {
  if (!message.headersSent) return outboxOf(message).head;
  const text = `Cannot ${verb} headers after they are sent to the client`;
  throw plainError('ERR_HTTP_HEADERS_SENT', text);
}

/**
 * @param {OutgoingMessage} message
 * @param {string} name
 */
function fieldOf(message, name) {
  validateString(name, 'name');
  return outboxOf(message).head.stored?.get(name.toLowerCase());
}

/** @param {OutgoingMessage} message */
const fieldsOf = (message) => [...(outboxOf(message).head.stored ?? [])];

/**
 * @param {OutgoingMessage} message
 * @param {Callback} [callback]
 */
function reportWriteAfterEnd(message, callback) {
  const error = errors.writeAfterEnd();
  const closing = () => message.destroyed && !outboxOf(message).closed;
  if (closing() || (message.destroyed && callback)) releasesDiffer('end() on a destroyed message');
  nextTick(() => {
    callback?.(error);
    if (closing()) releasesDiffer('a write to a message that is being destroyed');
    if (!outboxOf(message).closed) message.emit('error', error);
  });
}

/**
 * @param {OutgoingMessage} message
 * @param {import('./outbox').Piece} piece
 * @param {boolean} last
 * @returns {boolean} Whether there is room for more.
 */
function writeBody(message, piece, last) {
  const { data, encoding, callback } = piece;
  const outbox = outboxOf(message);
  if (data === null) throw errors.nullValue();
  if (typeof data !== 'string' && !(data instanceof Uint8Array)) {
    throw invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], data);
  }
  if (message.destroyed) {
    const error = message.finished ? errors.writeAfterEnd() : errors.destroyed('write');
    nextTick(() => callback?.(error));
    return false;
  }
  if (message.finished) {
    reportWriteAfterEnd(message, callback);
    return false;
  }
  if (!message.headersSent) {
    if (last) outbox.head.bodyLength = Buffer.byteLength(data, encoding);
    message[RENDER]();
  }
  if (!outbox.head.hasBody) {
    nextTick(() => callback?.());
    return true;
  }
  if (!last) outbox.corkForTick();
  // Node gives the socket a callback either way, and so the write takes a tick.
  return outbox.sendBody({ data, encoding, callback: callback ?? unheard });
}

function unheard() {}

/** @param {any} value */
const callbackIn = (value) => (typeof value === 'function' ? value : undefined);

class OutgoingMessage extends Stream {
  constructor() {
    super();
    this[OUTBOX] = new Outbox(this);
    Object.defineProperty(this, 'socket', socketProperty);
    /** @type {any} */
    this.socket = null;
    this.writable = true;
    this.destroyed = false;
    this.finished = false;
    this.sendDate = false;
    this.shouldKeepAlive = true;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  setHeader(name, value) {
    const head = headToChange(this, 'set');
    checkField(name, value);
    (head.stored ??= new Map()).set(name.toLowerCase(), [name, value]);
    return this;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  appendHeader(name, value) {
    headToChange(this, 'append');
    const field = fieldOf(this, name);
    return field ? this.setHeader(field[0], [field[1], value].flat()) : this.setHeader(name, value);
  }

  /** @param {string} name */
  removeHeader(name) {
    validateString(name, 'name');
    const key = name.toLowerCase();
    headToChange(this, 'remove').stored?.delete(key);
    if (key === 'date') this.sendDate = false;
    if (/^(connection|content-length|transfer-encoding)$/.test(key)) {
      releasesDiffer(`removing the header ${name}`);
    }
  }

  /** @param {string} name */
  getHeader(name) {
    return fieldOf(this, name)?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    return fieldOf(this, name) !== undefined;
  }

  getHeaderNames() {
    return Object.keys(this.getHeaders());
  }

  getHeaders() {
    const headers = Object.create(null);
    for (const [key, [, value]] of fieldsOf(this)) headers[key] = value;
    return headers;
  }

  flushHeaders() {
    if (!this.headersSent) this[RENDER]();
    outboxOf(this).send('');
  }

  /**
   * @param {unknown} data
   * @param {any} [encoding]
   * @param {unknown} [callback]
   */
  write(data, encoding, callback) {
    if (callbackIn(encoding)) [encoding, callback] = [undefined, encoding];
    const room = writeBody(this, { data, encoding, callback: callbackIn(callback) }, false);
    if (!room) outboxOf(this).needDrain = true;
    return room;
  }

  /**
   * @param {unknown} [data]
   * @param {any} [encoding]
   * @param {any} [callback]
   */
  end(data, encoding, callback) {
    if (callbackIn(data)) [data, encoding, callback] = [undefined, undefined, data];
    if (callbackIn(encoding)) [encoding, callback] = [undefined, encoding];
    callback = callbackIn(callback);
    const outbox = outboxOf(this);
    if (this.finished) {
      if (data) reportWriteAfterEnd(this, callback);
      else if (this.writableFinished) callback?.(errors.alreadyFinished());
      else if (callback) outbox.afterEnd(callback);
      return this;
    }
    if (data || !this.headersSent) this.socket?.cork();
    if (data) {
      writeBody(this, { data, encoding }, true);
    } else if (!this.headersSent) {
      outbox.head.bodyLength = 0;
      this[RENDER]();
    }
    if (callback) outbox.afterEnd(callback);
    outbox.seal(Boolean(data));
    return this;
  }

  /** @param {unknown} error */
  [REJECTION](error) {
    this.destroy(error);
  }

  pipe() {
    this.emit('error', errors.cannotPipe());
  }

  get writableFinished() {
    const outbox = outboxOf(this);
    const flushed = this.finished && outbox.length === 0;
    if (flushed === outbox.finished) return flushed;
    return host.has('http_finish_needs_success') ? outbox.finished : flushed;
  }

  get writableHighWaterMark() {
    const mark = this.socket?.writableHighWaterMark ?? getDefaultHighWaterMark();
    return mark < 16 * 1024 ? unmodelled('HTTP with a lowered high-water mark') : mark;
  }
}

defineGetters(OutgoingMessage.prototype, {
  closed: (message) => outboxOf(message).closed,
  connection: (message) => (reveal(), message.socket),
  headersSent: (message) => outboxOf(message).head.text !== undefined,
  writableEnded: (message) => message.finished,
  writableNeedDrain: (self) => outboxOf(self).needDrain && !self.destroyed && !self.finished,
  writableObjectMode: () => false,
});
fitToRelease(OutgoingMessage.prototype, 'http.OutgoingMessage.prototype');
markOpaque(OutgoingMessage.prototype, 'an HTTP message');
lacks(
  OutgoingMessage.prototype,
  'http.OutgoingMessage',
  `addTrailers chunkedEncoding cork errored getRawHeaderNames outputData outputSize setHeaders
   strictContentLength uncork useChunkedEncodingByDefault writableCorked writableLength _header
   _headers _implicitHeader _send`,
);

module.exports = { OutgoingMessage, RENDER, outboxOf };
