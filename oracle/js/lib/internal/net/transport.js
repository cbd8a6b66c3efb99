'use strict';
// What lies between a net.Socket and its descriptor: reading, writing, the idle timer and closing.
// (socket-end-order, socket-timeout, socket-destroy-ticks)

const host = require('../host');
const { Buffer } = require('../../node/buffer');
const { SOURCE, hiddenKey, releasesDiffer, requireRecentRelease } = require('../stream/base');
const { nextTick } = require('../ticks');
const { clearTimeout, setKeepAliveTimeout, setTimeout } = require('../timers');
const { unmodelled } = require('../unmodelled');
const { Channel } = require('./channel');
const { plainError, socketClosed, systemError } = require('./errors');

/** @typedef {ReturnType<import('../handle').Turn>} Turn */
/** @typedef {(error?: unknown) => void} Callback */

const TRANSPORT = hiddenKey('transport');

class Transport {
  /** @type {Channel | undefined} */
  channel;
  tcp = false;
  /** Node's own note of having started to read, which outlasts the end of the stream. */
  readStarted = false;
  /** @type {((bytes: Uint8Array) => Turn) | undefined} Takes the data in the socket's stead. */
  intercept;
  /** @type {(() => boolean) | undefined} If it says so, any read destroys the socket. */
  isExpendable;
  /** @type {any} */
  timer;
  /** The timer that is being set is one of those of http/keep-alive.js. */
  keepsAlive = false;
  /** @type {(() => void) | undefined} Tells the server that accepted the socket. */
  onDestroyed;
  abortive = false;
  /** Part of a bulk write has been read, so the program must not see what the socket holds. */
  blind = false;

  /** @param {any} socket */
  constructor(socket) {
    this.socket = socket;
  }

  /** @param {boolean} tcp */
  open(tcp) {
    this.tcp = tcp;
    this.channel = new Channel({
      data: (bytes) => this.#data(bytes),
      end: (code) => this.#end(code),
      bulk: () => this.#bulk(),
    });
    return this.channel;
  }

  /** The channel, unless the socket has none yet or is destroyed. */
  get live() {
    return this.channel?.handle.closing ? undefined : this.channel;
  }

  /** @param {boolean} reading */
  setReading(reading) {
    if (this.readStarted === reading) return;
    this.readStarted = reading;
    this.live?.setReading(reading);
  }

  /**
   * Runs `action` now, or when the connection is made.
   * @param {() => void} action
   */
  whenConnected(action) {
    if (this.socket.connecting || !this.live) this.socket.once('connect', action);
    else action();
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {Turn}
   */
  *#data(bytes) {
    if (this.intercept) return yield* this.intercept(bytes);
    yield () => {
      if (this.isExpendable?.()) return this.socket.destroy();
      this.touch();
      return this.socket.push(bytes) || this.setReading(false);
    };
    return undefined;
  }

  /** @param {string} code */
  #end(code) {
    const { socket } = this;
    if (this.isExpendable?.()) return socket.destroy();
    this.touch();
    if (code !== 'EOF') return socket.destroy(systemError(code, 'read'));
    if (socket.readableEnded) return undefined;
    socket.push(null);
    return socket.read(0);
  }

  #bulk() {
    const { socket } = this;
    const refuse = () => unmodelled('looking at the data of a large write, whose pieces vary,');
    if (this.intercept || this.timer || socket.listenerCount('data')) refuse();
    if (socket.listenerCount('readable')) refuse();
    this.blind = true;
    socket.on(
      'newListener',
      (/** @type {string} */ event) => /^(data|readable)$/.test(event) && refuse(),
    );
    if (socket.readableFlowing) {
      socket.on('pause', refuse);
      return true;
    }
    // The socket would fill its buffer and stop. It starts again when the program resumes it.
    this.setReading(false);
    socket[SOURCE].fetching = false;
    return false;
  }

  /**
   * @param {Array<{ chunk: any, encoding: string }>} writes
   * @param {Callback} done
   * @returns {void}
   */
  write(writes, done) {
    const { socket, live } = this;
    if (socket.connecting) return this.#writeOnceConnected(writes, done);
    if (!live) return done(socketClosed());
    this.touch();
    const buffers = writes.map(({ chunk, encoding }) =>
      typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk,
    );
    let inCall = true;
    live.write(buffers, (code) => {
      const hidden = code && !inCall && socket.destroyed && !host.has('cancelled_write_fails');
      if (code && !hidden) return done(systemError(code, 'write'));
      if (!inCall) this.touch();
      return done();
    });
    inCall = false;
    return undefined;
  }

  /**
   * @param {Array<{ chunk: any, encoding: string }>} writes
   * @param {Callback} done
   */
  #writeOnceConnected(writes, done) {
    const message = 'Socket closed before the connection was established';
    const fail = () => {
      requireRecentRelease('a write to a socket that then fails to connect');
      done(plainError('ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
    };
    this.socket.once('close', fail).once('connect', () => {
      this.socket.off('close', fail);
      this.write(writes, done);
    });
  }

  /** @param {Callback} done */
  shutDown(done) {
    if (!this.channel) releasesDiffer('ending a socket that was never connected');
    this.whenConnected(() => (this.live ? this.live.shutDown(() => done()) : done()));
  }

  /** Restarts the idle timer. */
  touch() {
    this.timer?.refresh();
  }

  /** @param {number} delay 0 for no timer. */
  setIdleTimer(delay) {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (delay === 0) return;
    if (this.blind) unmodelled('a time-out on a socket that reads a large write');
    const expire = () => {
      if (this.channel?.endpoint?.peer.bulk) unmodelled('a time-out after a large write');
      this.socket.emit('timeout');
    };
    this.timer =
      this.keepsAlive && this.channel
        ? setKeepAliveTimeout(expire, delay, this.channel.handle.id)
        : setTimeout(expire, delay).unref();
  }

  /**
   * @param {unknown} error
   * @param {Callback} done
   */
  destroy(error, done) {
    const { socket, live } = this;
    socket.connecting = false;
    this.setIdleTimer(0);
    live?.close(() => socket.emit('close', Boolean(error)), this.abortive);
    done(error);
    if (!live) nextTick(() => socket.emit('close'));
    this.onDestroyed?.();
  }
}

/**
 * @param {any} socket
 * @returns {Transport}
 */
const transportOf = (socket) => socket[TRANSPORT];

module.exports = { TRANSPORT, Transport, transportOf };
