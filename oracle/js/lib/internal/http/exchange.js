'use strict';
// One request of an HTTP client on its socket: reads the response, and gives the socket back.
// (http-client-order, http-abort)

const host = require('../host');
const { borrowedError } = require('../net/errors');
const { releasesDiffer, requireRecentRelease } = require('../stream/base');
const { nextTick } = require('../ticks');
const { unmodelled } = require('../unmodelled');
const { IncomingMessage, deliver, discard } = require('./incoming');
const { isHeard, reveal } = require('./keep-alive');
const { CURRENT, FAILED } = require('./outbox');
const { outboxOf } = require('./outgoing');
const { Parser } = require('./parser');

const hangUp = () => borrowedError('ECONNRESET', 'socket hang up');

class Exchange {
  /** @type {any} */
  socket;
  /** @type {Parser | undefined} While the response is being read. */
  parser;
  /** A callback threw through the parser, which then rejects all input. */
  interrupted = false;
  /** The response has emitted 'end'. */
  over = false;
  watchesTimeout = false;
  /** @type {unknown} What destroy() was given. */
  cause;
  /** @type {Record<string, (...args: any[]) => void>} On the socket. */
  listeners = {
    error: (error) => this.failed(error),
    data: (bytes) => this.parse(bytes),
    end: () => this.ended(),
    close: () => this.closed(),
    drain: () => outboxOf(this.request).drained(),
  };
  requestTimedOut = () => this.request.emit('timeout');
  responseTimedOut = () => this.request.res.emit('timeout');

  /** @param {any} request */
  constructor(request) {
    this.request = request;
  }

  /**
   * The agent has a socket for the request, which takes it in a tick.
   * @param {any} socket
   */
  offer(socket) {
    nextTick(() => (this.request.destroyed ? this.decline(socket) : this.take(socket)));
  }

  /** @param {any} socket */
  decline(socket) {
    const { request } = this;
    if (socket.destroyed) releasesDiffer('a request that is destroyed along with its new socket');
    if (request.agent.keepAlive && host.has('declined_socket_is_kept')) socket[CURRENT] = request;
    socket.emit('free');
    if (this.cause || !request.aborted) request.emit('error', this.cause || hangUp());
    outboxOf(request).close();
  }

  /** @param {any} socket */
  take(socket) {
    const { request } = this;
    this.parser = new Parser(request.method);
    this.socket = request.socket = socket;
    socket[CURRENT] = request;
    for (const [event, listener] of Object.entries(this.listeners)) socket.on(event, listener);
    if (request.timeout !== undefined || request.agent.options.timeout) this.watchTimeout();
    if (isHeard(request, 'socket')) reveal();
    request.emit('socket', socket);
    outboxOf(request).start();
  }

  /** @param {(socket: any) => void} action */
  withSocket(action) {
    if (this.socket) action(this.socket);
    else this.request.once('socket', action);
  }

  watchTimeout() {
    if (this.watchesTimeout) return;
    this.watchesTimeout = true;
    this.withSocket((socket) => socket.once('timeout', this.requestTimedOut));
  }

  /** @param {...string} events */
  ignore(...events) {
    for (const event of events) this.socket.off(event, this.listeners[event]);
  }

  /** @param {Uint8Array} bytes */
  parse(bytes) {
    const { request, socket } = this;
    if (this.interrupted) unmodelled('an HTTP connection after an exception in its handler');
    this.interrupted = true;
    for (const part of this.parser?.feed(bytes) ?? []) {
      if (part.head) this.begin(part.head);
      else deliver(request.res, socket, part);
    }
    this.interrupted = false;
    if (!request.res?.complete) return;
    this.ignore('data', 'end', 'drain');
    this.parser = undefined;
  }

  /** @param {import('./parser').Head} head */
  begin(head) {
    const { request, socket } = this;
    const response = new IncomingMessage(socket, head);
    request.res = response;
    request.shouldKeepAlive &&= head.keepAlive;
    response.req = request;
    response.on('end', () => this.responseEnded());
    request.on('finish', () => {
      if (!request.shouldKeepAlive || !this.over) return;
      requireRecentRelease('a request that finishes after its response');
      if (request.destroyed) releasesDiffer('a request that finishes after it was destroyed');
      this.giveBack();
    });
    socket.on('timeout', this.responseTimedOut);
    if (request.aborted || !request.emit('response', response)) discard(response);
    if (response.statusCode === 304) response.complete = true;
  }

  /** No more bytes will come, which completes a body that has no length. */
  stopParsing() {
    if (this.parser?.state === 'until EOF') deliver(this.request.res, this.socket, {});
    this.parser = undefined;
  }

  responseEnded() {
    const { request, socket } = this;
    socket.off('timeout', this.requestTimedOut).off('timeout', this.responseTimedOut);
    this.over = true;
    if (!request.shouldKeepAlive) {
      if (socket.writable) socket.destroySoon();
    } else if (request.writableFinished && !request.res.aborted) {
      this.giveBack();
    }
  }

  giveBack() {
    const { request, socket } = this;
    if (this.watchesTimeout) socket.setTimeout(0);
    this.ignore('close', 'error', 'data', 'end');
    nextTick(() => {
      outboxOf(request).close();
      socket.emit('free');
    });
    request.destroyed = true;
    request.res.socket = null;
  }

  /** @param {unknown} error */
  report(error) {
    this.socket[FAILED] = true;
    this.request.emit('error', error);
  }

  reportHangUp() {
    if (!this.request.res && !this.socket[FAILED]) this.report(hangUp());
  }

  /** @param {unknown} error */
  failed(error) {
    this.report(error);
    this.stopParsing();
    this.ignore('data', 'end');
    this.socket.destroy();
  }

  ended() {
    this.reportHangUp();
    this.stopParsing();
    this.socket.destroy();
  }

  closed() {
    const { request } = this;
    const { res: response } = request;
    request.destroyed = true;
    this.reportHangUp();
    if (response?.complete === false) response.destroy(borrowedError('ECONNRESET', 'aborted'));
    outboxOf(request).close();
    if (response?.readable && !response.aborted) response.push(null);
    this.stopParsing();
  }

  /** @param {unknown} cause */
  destroy(cause) {
    const { request } = this;
    request.destroyed = true;
    if (request.res) discard(request.res);
    const complete = request.res?.complete && request.writableFinished;
    if (complete && host.has('complete_request_spares_socket')) return;
    this.cause = cause;
    this.socket?.destroy(cause);
  }
}

module.exports = { Exchange };
