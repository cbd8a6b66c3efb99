'use strict';
// One connection to an HTTP server: turns its bytes into requests, and gives responses their turn.
// (http-server-order)

const host = require('../host');
const { borrowedError } = require('../net/errors');
const { transportOf } = require('../net/transport');
const { releasesDiffer } = require('../stream/base');
const { nextTick } = require('../ticks');
const { schedule } = require('../timer-objects');
const { unmodelled } = require('../unmodelled');
const { IncomingMessage, deliver, discardIfIgnored } = require('./incoming');
const { hasPlainPeer, isHeard, reveal, setKeepAliveTimer, watchSocket } = require('./keep-alive');
const { CURRENT } = require('./outbox');
const { outboxOf } = require('./outgoing');
const { Parser } = require('./parser');
const { ServerResponse } = require('./response');

/** @typedef {import('./parser').Part} Part */

const BAD_REQUEST = 'HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\n';

class Session {
  parser = new Parser();
  /** @type {IncomingMessage | undefined} The latest. */
  request;
  /** @type {ServerResponse[]} Those not finished. The first has the socket. */
  responses = [];
  /** The keep-alive timer is running. */
  lingering = false;
  hasLingered = false;
  /** A callback threw through the parser, which then rejects all input. */
  interrupted = false;
  failed = false;
  /** @type {number | undefined} When the request that is still arriving began, by the schedule. */
  awaitedSince = schedule.ms;

  /**
   * @param {any} server
   * @param {any} socket
   */
  constructor(server, socket) {
    this.server = server;
    this.socket = socket;
    if (server.timeout) socket.setTimeout(server.timeout);
    socket.on('timeout', () => this.timedOut());
    socket.on('data', (/** @type {Uint8Array} */ bytes) => {
      const parts = this.parts(bytes);
      while (this.parseToBody(parts));
      this.parsed();
    });
    socket.on('error', (/** @type {unknown} */ error) => this.fail(error));
    socket.on('end', () => this.ended());
    socket.on('close', () => this.closed());
    socket.on('drain', () => this.responses[0] && outboxOf(this.responses[0]).drained());
    socket.setEncoding = () => unmodelled('setEncoding() on the socket of an HTTP server');
    this.readDirectly();
    if (server.listenerCount('connection') > 1 || isHeard(server)) reveal();
    watchSocket(socket, () => this.couldTell());
  }

  /** Whether the program could tell if a keep-alive timer at either end had closed the socket. */
  couldTell() {
    const { server, socket, request } = this;
    if (!this.hasLingered && !transportOf(socket).channel?.endpoint?.peer.isParked) return false;
    if (isHeard(server, 'timeout', 'close', 'clientError') || server.maxConnections) return true;
    if (socket.destroyed) return false;
    const isQuiet = this.lingering && this.parser.betweenMessages && !request?.readable;
    return !isQuiet || !server.listening || hasPlainPeer(socket);
  }

  /** The parser reads the descriptor itself, until the program wants to see the data too. */
  readDirectly() {
    const { socket } = this;
    const transport = transportOf(socket);
    const start = () => transport.setReading(true);
    const stop = () => transport.setReading(false);
    transport.intercept = (bytes) => this.turn(bytes);
    socket.on('resume', start).on('pause', stop);
    socket.on('newListener', (/** @type {string} */ event) => {
      if (event !== 'data' && event !== 'readable') return;
      transport.intercept = undefined;
      socket.off('resume', start).off('pause', stop);
    });
  }

  /**
   * Ticks and promise jobs run after each piece of a body, and after all the bytes. They do not run
   * after a head or the end of a message (http-no-drain-after-request).
   * @param {Uint8Array} bytes
   * @returns {ReturnType<import('../handle').Turn>}
   */
  *turn(bytes) {
    const parts = this.parts(bytes);
    let more = true;
    while (more && !this.interrupted) {
      const threw = yield () => {
        more = this.parseToBody(parts);
        if (more) return;
        transportOf(this.socket).touch();
        this.parsed();
      };
      if (threw && more) this.interrupted = true;
    }
  }

  /** @param {Uint8Array} bytes */
  parts(bytes) {
    this.requireIntact();
    this.awaitedSince ??= schedule.ms;
    return this.parser.feed(bytes);
  }

  requireIntact() {
    if (this.interrupted) unmodelled('an HTTP connection after an exception in its handler');
  }

  /**
   * @param {Iterator<Part, void>} parts
   * @returns {boolean} Whether it stopped after a piece of a body, rather than at the end.
   */
  parseToBody(parts) {
    this.interrupted = true;
    let part = parts.next().value;
    for (; part; part = parts.next().value) {
      // More bytes in the same read are the beginning of the next request.
      if (part.complete) this.awaitedSince = this.parser.rest === '' ? undefined : schedule.ms;
      if (part.head) this.begin(part.head);
      else if (this.request) deliver(this.request, this.socket, part);
      if (part.body) break;
    }
    this.interrupted = false;
    return part !== undefined;
  }

  parsed() {
    if (this.lingering && !host.has('keep_alive_timer_survives_data')) this.stopLingering();
  }

  stopLingering() {
    if (this.lingering) this.socket.setTimeout(this.server.timeout || 0);
    this.lingering = false;
  }

  get idle() {
    const [response] = this.responses;
    if (!this.parser.betweenMessages || response?.finished === false) return false;
    return this.request !== undefined || host.has('silent_connection_is_idle');
  }

  /** @param {import('./parser').Head} head */
  begin(head) {
    const { server, socket, responses } = this;
    this.stopLingering();
    const backlog = responses.reduce((sum, each) => sum + outboxOf(each).length, 0);
    if (backlog >= socket.writableHighWaterMark) unmodelled('pipelining with large responses');
    const request = (this.request = new IncomingMessage(socket, head));
    const response = new ServerResponse(request);
    response.shouldKeepAlive = head.keepAlive;
    outboxOf(response).head.idleHint = server.keepAliveTimeout;
    if (responses.push(response) === 1) this.giveTurn(response);
    response.on('finish', () => this.responded(response));
    server.emit('request', request, response);
  }

  /** @param {ServerResponse} response */
  giveTurn(response) {
    const { socket } = this;
    socket[CURRENT] = response;
    response.socket = socket;
    socket.on('close', closeCurrent);
    if (isHeard(response, 'socket')) reveal();
    response.emit('socket', socket);
    outboxOf(response).start();
  }

  /** @param {ServerResponse} response */
  responded(response) {
    const { server, socket, responses } = this;
    responses.shift();
    discardIfIgnored(response.req);
    socket.off('close', closeCurrent);
    socket[CURRENT] = response.socket = null;
    nextTick(close, response);
    if (outboxOf(response).head.last) {
      socket.destroySoon();
    } else if (responses.length > 0) {
      this.giveTurn(responses[0]);
    } else if (server.keepAliveTimeout) {
      const margin = host.has('keep_alive_has_margin') ? 1000 : 0;
      setKeepAliveTimer(socket, server.keepAliveTimeout + margin);
      this.lingering = this.hasLingered = true;
    }
  }

  timedOut() {
    const { request, socket } = this;
    const parties = [request?.complete === false && request, this.responses[0], this.server];
    const heard = parties.map((party) => party && party.emit('timeout', socket));
    if (!heard.includes(true)) socket.destroy();
  }

  ended() {
    this.requireIntact();
    if (this.parser.betweenMessages) this.socket.end();
    else this.fail(borrowedError('HPE_INVALID_EOF_STATE', 'Parse Error'));
  }

  /** @param {unknown} error */
  fail(error) {
    const { socket } = this;
    if (this.failed) return;
    this.failed = true;
    if (isHeard(this.server, 'clientError')) reveal();
    if (this.server.emit('clientError', error, socket)) return;
    const [response] = this.responses;
    if (socket.writable && !(response && outboxOf(response).headSent)) socket.write(BAD_REQUEST);
    socket.destroy(error);
  }

  closed() {
    if (this.responses.length > 1) releasesDiffer('a connection that closes on pipelined requests');
    this.responses[0]?.req.destroy(borrowedError('ECONNRESET', 'aborted'));
  }
}

/** @param {ServerResponse} response */
function close(response) {
  if (!outboxOf(response).closed) outboxOf(response).close();
}

/** @this {any} */
function closeCurrent() {
  if (this[CURRENT]) close(this[CURRENT]);
}

module.exports = { Session };
