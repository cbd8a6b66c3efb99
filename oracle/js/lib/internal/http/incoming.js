'use strict';
// http.IncomingMessage: a request on the server, or a response on the client.

const host = require('../host');
const { lazy } = require('../members');
const { markOpaque } = require('../opaque');
const { hiddenKey } = require('../stream/base');
const { finished } = require('../stream/finished');
const { Readable, sourceOf } = require('../stream/readable');
const { GIVE_UP } = require('../stream/traits');
const { nextTick } = require('../ticks');
const { lacks, unmodelled } = require('../unmodelled');
const { clientProperty, reveal, socketProperty } = require('./keep-alive');

/** Headers of which a repeat is dropped rather than joined on. */
const SINGLE = `age authorization content-length content-type etag expires from host
  if-modified-since if-unmodified-since last-modified location max-forwards proxy-authorization
  referer retry-after server user-agent`.split(/\s+/);

/** @param {string[]} raw Names and values by turns. */
function collate(raw) {
  /** @type {Record<string, any>} */
  const headers = {};
  for (let i = 0; i < raw.length; i += 2) {
    const [name, value] = [raw[i].toLowerCase(), raw[i + 1]];
    if (name === 'set-cookie') (headers[name] ??= []).push(value);
    else if (!Object.hasOwn(headers, name)) headers[name] = value;
    else if (!SINGLE.includes(name)) headers[name] += `${name === 'cookie' ? ';' : ','} ${value}`;
  }
  return headers;
}

/** The program has begun to read the body. */
const CONSUMED = hiddenKey('consumed');
/** The rest of the body is thrown away. */
const DISCARDED = hiddenKey('discarded');

/** @param {any} socket */
function keepReading(socket) {
  if (socket?.readable) socket.resume();
}

class IncomingMessage extends Readable {
  /**
   * @param {any} socket
   * @param {import('./parser').Head} head
   */
  constructor(socket, head) {
    super({ highWaterMark: socket?.readableHighWaterMark });
    if (!head) unmodelled('making an IncomingMessage');
    // Nothing is read ahead until the program asks for the body.
    sourceOf(this).refillQueued = true;
    Object.defineProperty(this, 'socket', socketProperty);
    this.socket = socket;
    this.complete = false;
    this.aborted = false;
    Object.assign(
      this,
      { url: '', method: null, statusCode: null, statusMessage: null },
      head.line,
    );
    Object.assign(this, { rawHeaders: head.rawHeaders, rawTrailers: [], trailers: {} });
    this.upgrade = false;
    Object.defineProperty(this, 'client', clientProperty);
    this.client = socket;
    lazy(this, 'headers', () => collate(head.rawHeaders));
  }

  get connection() {
    reveal();
    return this.socket;
  }

  /**
   * @param {number} delay
   * @param {() => void} [callback]
   */
  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(delay);
    return this;
  }

  _read() {
    if (!this[CONSUMED]) sourceOf(this).refillQueued = false;
    this[CONSUMED] = true;
    keepReading(this.socket);
  }

  /**
   * @param {unknown} error
   * @param {(error?: unknown) => void} done
   */
  _destroy(error, done) {
    /** @param {unknown} cause It is not raised if nobody listens for it. */
    const report = (cause) => nextTick(() => (this.listenerCount('error') ? done(cause) : done()));
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (this.aborted && this.socket && !this.socket.destroyed) {
      const stop = finished(this.socket.destroy(error), (/** @type {any} */ cause) => {
        stop();
        report(cause && cause.code !== 'ERR_STREAM_PREMATURE_CLOSE' ? cause : error);
      });
    } else if (!error && !this.aborted && host.has('read_message_closes_a_tick_sooner')) {
      done();
    } else {
      report(error);
    }
  }

  /**
   * A server keeps the connection, so that it can still respond. A client aborts its request.
   * @param {unknown} error
   */
  [GIVE_UP](error) {
    if (this.req) return this.req.abort();
    this.socket = null;
    return this.destroy(error);
  }
}

markOpaque(IncomingMessage.prototype, 'an HTTP message');
lacks(IncomingMessage.prototype, 'http.IncomingMessage', 'headersDistinct trailersDistinct signal');

/**
 * Hands a piece of the body, or its end, to a message.
 * @param {IncomingMessage} message
 * @param {any} socket
 * @param {import('./parser').Part} part
 */
function deliver(message, socket, { body }) {
  if (!body) {
    message.complete = true;
    message.push(null);
    keepReading(socket);
  } else if (!message[DISCARDED] && !message.push(body)) {
    socket.pause();
  }
}

/** @param {IncomingMessage} message */
function discard(message) {
  if (message[DISCARDED]) return;
  message[DISCARDED] = true;
  message.removeAllListeners('data');
  const empty = message.complete && !message.destroyed && message.readableLength === 0;
  if (empty && host.has('empty_message_ends_without_resume')) message.read(0);
  else message.resume();
}

/** @param {IncomingMessage} message */
function discardIfIgnored(message) {
  if (!message[CONSUMED] && !sourceOf(message).resumeQueued) discard(message);
}

module.exports = { IncomingMessage, deliver, discard, discardIfIgnored };
