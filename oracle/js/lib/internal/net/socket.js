'use strict';
// net.Socket, as programs see it.

const { validateFunction } = require('../errors');
const { fitToRelease } = require('../members');
const { markOpaque } = require('../opaque');
const { SET_UP, callable, defineGetters, hiddenKey } = require('../stream/base');
const { Duplex } = require('../stream/duplex');
const { sourceOf } = require('../stream/readable');
const { nextTick } = require('../ticks');
const { lacks, unmodelled } = require('../unmodelled');
const { describe, refuseOptions } = require('./addresses');
const { dialPath, dialPort } = require('./dial');
const { borrowedError, socketClosed } = require('./errors');
const { TRANSPORT, Transport, transportOf } = require('./transport');

/** @typedef {(error?: unknown) => void} Callback */

const LONGEST_DELAY = 2 ** 31 - 1;
const SEEN = hiddenKey('addresses that were asked for');
const PEER_ENDED = hiddenKey('peer has ended');

/**
 * Reads the arguments of connect() and listen().
 * @param {any[]} args
 * @returns {[any, (() => void) | undefined]} Options and a callback.
 */
function splitArguments(args) {
  const [first, second] = args;
  const last = args[args.length - 1];
  const callback = typeof last === 'function' ? last : undefined;
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (typeof first === 'string' && !(Number(first) >= 0)) return [{ path: first }, callback];
  const port = typeof first === 'function' ? undefined : first;
  return [{ port, host: typeof second === 'string' ? second : undefined }, callback];
}

/** @param {any} delay */
function checkDelay(delay) {
  if (typeof delay === 'number' && delay >= 0 && delay <= LONGEST_DELAY) return delay;
  return unmodelled(`a socket time-out of ${String(delay)}`);
}

class Socket extends Duplex {
  /** @param {any} options */
  [SET_UP](options) {
    if (typeof options === 'number') unmodelled('a socket on a file descriptor');
    options ??= {};
    const refused = 'fd handle onread blockList objectMode readableObjectMode writableObjectMode';
    refuseOptions(options, 'net.Socket', refused);
    this.connecting = false;
    /** @type {unknown} */
    this.server = null;
    this[TRANSPORT] = new Transport(this);
    const allowHalfOpen = Boolean(options.allowHalfOpen);
    const fixed = { allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: false };
    super[SET_UP]({ ...options, ...fixed });
    this.on('end', () => (this[PEER_ENDED] = !this.allowHalfOpen));
  }

  /** @param {...any} args */
  connect(...args) {
    const [options, callback] = splitArguments(args);
    refuseOptions(options, 'connect()', 'localAddress localPort lookup family hints');
    refuseOptions(options, 'connect()', 'autoSelectFamilyAttemptTimeout');
    if (transportOf(this).channel || this.destroyed || this.writableEnded) {
      unmodelled('connecting a socket that has been used or aborted');
    }
    if (callback) this.once('connect', callback);
    sourceOf(this).fetching = false;
    transportOf(this).touch();
    this.connecting = true;
    if (options.path) dialPath(this, options.path);
    else dialPort(this, options);
    return this;
  }

  _read() {
    transportOf(this).whenConnected(() => transportOf(this).setReading(true));
  }

  /**
   * @param {unknown} chunk
   * @param {string} encoding
   * @param {Callback} done
   */
  _write(chunk, encoding, done) {
    transportOf(this).write([{ chunk, encoding }], done);
  }

  /**
   * @param {Array<{ chunk: unknown, encoding: string }>} writes
   * @param {Callback} done
   */
  _writev(writes, done) {
    transportOf(this).write(writes, done);
  }

  /** @param {Callback} done */
  _final(done) {
    transportOf(this).shutDown(done);
  }

  /**
   * @param {unknown} error
   * @param {Callback} done
   */
  _destroy(error, done) {
    transportOf(this).destroy(error, done);
  }

  /** @param {any} [size] */
  read(size) {
    if (transportOf(this).blind && !this.readableFlowing) unmodelled('read() of a large write');
    return super.read(size);
  }

  /**
   * @param {unknown} chunk
   * @param {unknown} [encoding]
   * @param {unknown} [callback]
   */
  write(chunk, encoding, callback) {
    if (!this[PEER_ENDED] || !this.writableEnded) return super.write(chunk, encoding, callback);
    const error = borrowedError('EPIPE', 'This socket has been ended by the other party');
    const done = typeof encoding === 'function' ? encoding : callback;
    if (typeof done === 'function') nextTick(() => done(error));
    this.destroy(error);
    return false;
  }

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', () => this.destroy());
  }

  resetAndDestroy() {
    const transport = transportOf(this);
    if (!transport.live) return this.destroy(socketClosed());
    if (!transport.tcp) unmodelled('a reset of a Unix socket');
    transport.whenConnected(() => {
      transport.abortive = true;
      this.destroy();
    });
    return this;
  }

  /**
   * @param {number} delay
   * @param {() => void} [callback]
   */
  setTimeout(delay, callback) {
    if (this.destroyed) return this;
    this.timeout = delay;
    transportOf(this).setIdleTimer(checkDelay(delay));
    if (callback === undefined) return this;
    validateFunction(callback, 'callback');
    return delay === 0 ? this.off('timeout', callback) : this.once('timeout', callback);
  }

  /** Any delay that Nagle's algorithm causes is allowed with or without it. */
  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
  }

  ref() {
    return setRef(this, true);
  }

  unref() {
    return setRef(this, false);
  }

  address() {
    return endOf(this, 'local');
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }
}

/**
 * @param {Socket} socket
 * @param {boolean} refed
 */
function setRef(socket, refed) {
  const { live } = transportOf(socket);
  if (live) live.handle.setRef(refed);
  else socket.once('connect', () => setRef(socket, refed));
  return socket;
}

/**
 * Node remembers the peer's address once asked, and forgets its own when the socket is destroyed.
 * @param {Socket} socket
 * @param {'local' | 'remote'} which
 * @returns {{ address?: string, family?: string, port?: number }}
 */
function endOf(socket, which) {
  const { live, tcp } = transportOf(socket);
  if (which === 'remote' && socket[SEEN]) return socket[SEEN];
  if (!live || !tcp || (which === 'remote' && socket.connecting)) return {};
  if (!live.ends || live.endpoint?.hungUp) unmodelled('the address of a socket with no connection');
  const end = describe(...live.ends()[which]);
  if (which === 'remote') socket[SEEN] = end;
  return end;
}

/**
 * @param {Socket} socket
 * @param {'bytesRead' | 'bytesWritten'} name
 */
function count(socket, name) {
  const { blind, channel } = transportOf(socket);
  if (name === 'bytesRead' ? blind : socket.writableLength > 0) {
    unmodelled(`${name} of a socket in the middle of a transfer`);
  }
  return channel?.[name] ?? 0;
}

defineGetters(Socket.prototype, {
  bufferSize: (socket) => transportOf(socket).live && socket.writableLength,
  bytesRead: (socket) => count(socket, 'bytesRead'),
  bytesWritten: (socket) => count(socket, 'bytesWritten'),
  localAddress: (socket) => endOf(socket, 'local').address,
  localFamily: (socket) => endOf(socket, 'local').family,
  localPort: (socket) => endOf(socket, 'local').port,
  pending: (socket) => !transportOf(socket).live || socket.connecting,
  readableLength: (socket) =>
    transportOf(socket).blind ? unmodelled('the length of a large read') : sourceOf(socket).length,
  remoteAddress: (socket) => endOf(socket, 'remote').address,
  remoteFamily: (socket) => endOf(socket, 'remote').family,
  remotePort: (socket) => endOf(socket, 'remote').port,
});
fitToRelease(Socket.prototype, 'net.Socket.prototype');
markOpaque(Socket.prototype, 'a socket');
lacks(
  Socket.prototype,
  'net.Socket',
  `_handle _server _httpMessage parser autoSelectFamilyAttemptedAddresses getTypeOfService
   setTypeOfService`,
);

/** @param {...any} args */
function connect(...args) {
  const [options] = splitArguments(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...args);
}

module.exports = { Socket: callable(Socket), checkDelay, connect, splitArguments };
