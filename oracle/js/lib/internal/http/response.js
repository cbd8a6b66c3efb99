'use strict';
// http.ServerResponse.

const { OUTGOING, releasesDiffer } = require('../stream/base');
const { lacks, unmodelled } = require('../unmodelled');
const { toFields } = require('./head');
const { OutgoingMessage, RENDER, outboxOf } = require('./outgoing');
const { FIELD_VALUE } = require('./parser');
const { STATUS_CODES } = require('./status');

class ServerResponse extends OutgoingMessage {
  [OUTGOING] = 'response';
  statusCode = 200;
  /** @type {string | undefined} */
  statusMessage;

  /** @param {any} request */
  constructor(request) {
    super();
    this.req = request;
    this.sendDate = true;
    outboxOf(this).head.hasBody = request.method !== 'HEAD';
    outboxOf(this).head.mayChunk = request.httpVersionMinor > 0;
  }

  /**
   * @param {number} status
   * @param {unknown} [reason]
   * @param {unknown} [headers]
   */
  writeHead(status, reason, headers) {
    const { head } = outboxOf(this);
    if (this.headersSent) releasesDiffer('a second writeHead()');
    this.statusCode = status | 0;
    if (this.statusCode < 200 || this.statusCode > 999) unmodelled(`the status ${status}`);
    if (typeof reason === 'string') this.statusMessage = reason;
    else headers ??= reason;
    this.statusMessage ||= reason === '' ? '' : (STATUS_CODES[this.statusCode] ?? 'unknown');
    if (!FIELD_VALUE.test(this.statusMessage)) unmodelled('an invalid status message');
    if (this.statusCode === 204 || this.statusCode === 304) head.hasBody = false;
    const fields = toFields(headers);
    if (head.stored) {
      if (Array.isArray(headers)) releasesDiffer('a list of headers after setHeader()');
      for (const [name, value] of fields) this.setHeader(name, value);
    }
    const line = `HTTP/1.1 ${this.statusCode} ${this.statusMessage}`;
    head.render(this, line, head.stored ? undefined : fields);
    return this;
  }

  [RENDER]() {
    this.writeHead(this.statusCode);
  }

  /**
   * @param {number} delay
   * @param {() => void} [callback]
   */
  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(delay);
    else this.once('socket', (/** @type {any} */ socket) => socket.setTimeout(delay));
    return this;
  }

  /** @param {unknown} [error] */
  destroy(error) {
    const outbox = outboxOf(this);
    if (this.destroyed) return this;
    if (!this.socket && !outbox.finished)
      releasesDiffer('destroying a response that waits its turn');
    this.destroyed = true;
    outbox.error = error;
    outbox.sendGathered();
    this.socket?.destroy(error);
    return this;
  }
}

lacks(
  ServerResponse.prototype,
  'http.ServerResponse',
  `assignSocket detachSocket writeContinue writeEarlyHints writeHeader writeInformation
   writeProcessing`,
);

module.exports = { ServerResponse };
