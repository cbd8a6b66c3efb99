'use strict';
// node:dgram, for IPv4 on the loopback interface.
// (udp-ticks)

const addresses = require('../internal/net/addresses');
const { Mailbox } = require('../internal/net/datagrams');
const { plainError, systemError } = require('../internal/net/errors');
const { markOpaque } = require('../internal/opaque');
const { submit } = require('../internal/pool');
const { nextTick } = require('../internal/ticks');
const { lacks, onlyThese, unmodelled } = require('../internal/unmodelled');
const { Buffer } = require('./buffer');
const EventEmitter = require('./events');

const { ANY, LOOPBACK } = addresses;

/**
 * A literal address takes a tick, and the one name that has a sure answer a trip through the pool.
 * @param {string} name
 * @param {(address: string) => void} done
 */
function lookUp(name, done) {
  if (name === LOOPBACK || name === ANY) nextTick(done, name);
  else if (name === 'localhost') submit(1, () => done(LOOPBACK));
  else addresses.refuseHost(name, 'a datagram socket for');
}

/** @param {any} part */
function toBytes(part) {
  if (typeof part === 'string') return Buffer.from(part);
  if (!ArrayBuffer.isView(part)) unmodelled('sending a datagram that is not text or bytes');
  return Buffer.from(part.buffer, part.byteOffset, part.byteLength);
}

/**
 * Takes a callback off the end of the arguments.
 * @param {any[]} args
 */
const popCallback = (args) =>
  typeof args[args.length - 1] === 'function' ? args.pop() : undefined;

class Socket extends EventEmitter {
  #mailbox = new Mailbox((bytes, sender) => this.emit('message', bytes, sender));
  /** @type {'no' | 'soon' | 'yes'} */
  #bound = 'no';
  /** @type {Array<() => void> | undefined} Calls that wait for the socket to be bound. */
  #waiting;

  /**
   * @param {any} options
   * @param {unknown} [listener]
   */
  constructor(options, listener) {
    super();
    if (typeof options === 'string') options = { type: options };
    if (options?.type !== 'udp4') unmodelled(`a datagram socket of type ${options?.type}`);
    const refused = `lookup signal reuseAddr reusePort recvBufferSize sendBufferSize
      receiveBlockList sendBlockList`;
    addresses.refuseOptions(options, 'dgram.Socket', refused);
    this.type = options.type;
    if (typeof listener === 'function') this.on('message', listener);
  }

  get #closed() {
    return this.#mailbox.handle.closing;
  }

  #requireRunning() {
    if (this.#closed) throw plainError('ERR_SOCKET_DGRAM_NOT_RUNNING', 'Not running');
  }

  /** @param {...any} args */
  bind(...args) {
    this.#requireRunning();
    if (this.#bound !== 'no')
      throw plainError('ERR_SOCKET_ALREADY_BOUND', 'Socket is already bound');
    this.#bound = 'soon';
    const callback = popCallback(args);
    if (callback) {
      const forget = () => this.off('error', forget).off('listening', listening);
      const listening = () => callback.call(forget());
      this.on('error', forget).on('listening', listening);
    }
    const [first, second] = args;
    const options = first && typeof first === 'object' ? first : { port: first, address: second };
    addresses.refuseOptions(options, 'bind()', 'fd');
    const port = addresses.toPort(options.port ?? 0);
    lookUp(options.address || ANY, (address) => {
      if (this.#closed) return;
      this.#bound = this.#mailbox.bind(address, port) ? 'yes' : 'no';
      if (this.#bound === 'yes') this.emit('listening');
      else if (this.#waiting) unmodelled('a failure to bind a socket that is already in use');
      else this.emit('error', systemError('EADDRINUSE', 'bind', { address, port }));
    });
    return this;
  }

  /** @param {() => void} action */
  #whenBound(action) {
    this.#requireRunning();
    if (this.#bound === 'no') this.bind();
    if (this.#bound === 'yes') return action();
    if (!this.#waiting) {
      const waiting = (this.#waiting = /** @type {Array<() => void>} */ ([]));
      this.once('listening', () => {
        this.#waiting = undefined;
        waiting.forEach((each) => each());
      });
    }
    return void this.#waiting.push(action);
  }

  /**
   * @param {unknown} port
   * @param {...any} rest An address and a callback, both optional.
   */
  connect(port, ...rest) {
    const callback = popCallback(rest);
    this.#whenBound(() => {
      if (callback) this.once('connect', callback);
      lookUp(rest[0] || LOOPBACK, () => {
        if (this.#closed) return;
        if (this.#mailbox.peer) unmodelled('connecting a datagram socket twice');
        this.#mailbox.peer = addresses.toPort(port);
        this.#mailbox.address = LOOPBACK;
        nextTick(() => this.emit('connect'));
      });
    });
  }

  /**
   * @param {any} message
   * @param {...any} rest An offset and a length, a port and an address, and a callback.
   */
  send(message, ...rest) {
    const callback = popCallback(rest);
    const { peer } = this.#mailbox;
    let parts = [message].flat().map(toBytes);
    if (typeof rest[1] === 'number') {
      const [offset, length] = rest.splice(0, 2);
      if (!(offset + length <= parts[0].length)) unmodelled('sending from beyond a buffer');
      parts = [parts[0].subarray(offset, offset + length)];
    }
    if (peer && rest.length > 0) unmodelled('an address for a connected datagram socket');
    const port = peer || addresses.toPort(rest[0]);
    const transmit = () => {
      if (this.#closed) return;
      const bytes = Buffer.concat(parts);
      this.#mailbox.send(bytes, port);
      if (callback) nextTick(callback, null, bytes.length);
    };
    this.#whenBound(() => {
      this.#requireRunning();
      if (peer) transmit();
      else lookUp(rest[1] || LOOPBACK, transmit);
    });
  }

  /** @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.on('close', callback);
    if (this.#waiting) {
      this.#waiting.push(() => this.close());
      return this;
    }
    this.#requireRunning();
    this.#mailbox.close();
    nextTick(() => this.emit('close'));
    return this;
  }

  address() {
    this.#requireRunning();
    if (this.#bound !== 'yes') throw systemError('EBADF', 'getsockname');
    return addresses.describe(this.#mailbox.address, this.#mailbox.port);
  }

  ref() {
    this.#mailbox.handle.setRef(true);
    return this;
  }

  unref() {
    this.#mailbox.handle.setRef(false);
    return this;
  }
}

markOpaque(Socket.prototype, 'a datagram socket');
lacks(
  Socket.prototype,
  'dgram.Socket',
  `addMembership addSourceSpecificMembership disconnect dropMembership dropSourceSpecificMembership
   getRecvBufferSize getSendBufferSize getSendQueueCount getSendQueueSize remoteAddress sendto
   setBroadcast setMulticastInterface setMulticastLoopback setMulticastTTL setRecvBufferSize
   setSendBufferSize setTTL bindSync connectSync`,
);

/**
 * @param {unknown} options
 * @param {unknown} [listener]
 */
const createSocket = (options, listener) => new Socket(options, listener);

module.exports = onlyThese({ Socket, createSocket }, 'dgram');
