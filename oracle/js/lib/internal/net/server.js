'use strict';
// net.Server.
// (listen-tick, server-close-tick)

const host = require('../host');
const EventEmitter = require('../../node/events');
const { invalidArgType, validateAbortSignal } = require('../errors');
const { fitToRelease } = require('../members');
const { markOpaque } = require('../opaque');
const {
  SET_UP,
  callable,
  hiddenKey,
  refuseDisposal,
  releasesDiffer,
  requireRecentRelease,
} = require('../stream/base');
const { onAbort } = require('../stream/finished');
const { getDefaultHighWaterMark } = require('../stream/options');
const { nextTick } = require('../ticks');
const { lacks, unmodelled } = require('../unmodelled');
const addresses = require('./addresses');
const { Channel } = require('./channel');
const { listenError, plainError } = require('./errors');
const { Listener } = require('./listener');
const { Socket, splitArguments } = require('./socket');
const { transportOf } = require('./transport');

/** @typedef {import('./listener').Link} Link */

const anyAddress = () => (addresses.hasIPv6() ? '::' : addresses.ANY);

/** The state of one server. */
class Acceptor {
  /** @type {Listener | undefined} */
  listener;
  /** @type {string | undefined} */
  path;
  connections = 0;
  /** @type {(() => void) | undefined} Is told when the program asks for that number. */
  onCounted;
  refed = true;
  /** Counts listen() and close(), each of which overrides a listen() that is under way. */
  calls = 0;

  /** @param {Server} server */
  constructor(server) {
    this.server = server;
  }

  /**
   * @param {{ path?: string, address?: string, port: number, backlog: number }} place
   */
  bind({ path, address, port, backlog }) {
    const { server } = this;
    if (this.listener) unmodelled('listen() on a server that is about to listen');
    const listener = new Listener((link) => this.accept(link), backlog);
    const code = path ? listener.bindPath(path) : listener.bindPort(address, port);
    if (code) {
      listener.close();
      const place = path ? { address: path } : { address: address ?? anyAddress(), port };
      nextTick(() => server.emit('error', listenError(code, place)));
      return;
    }
    this.listener = listener;
    this.setRef(this.refed);
    nextTick(() => this.listener && server.emit('listening'));
  }

  /**
   * Even a literal address is looked up, which takes a tick.
   * @param {{ address: string, port: number, backlog: number }} place
   */
  bindToHost(place) {
    const { address } = place;
    if (address !== addresses.LOOPBACK && address !== addresses.ANY) {
      addresses.refuseHost(address, 'listening on');
    }
    const { calls } = this;
    nextTick(() => {
      if (calls === this.calls || !host.has('close_cancels_listen')) this.bind(place);
    });
  }

  /** @param {Link} link */
  accept(link) {
    const { server } = this;
    if (server.maxConnections === 0) releasesDiffer('a maxConnections of 0');
    if (server.maxConnections && this.connections >= server.maxConnections) {
      this.drop(link);
      return;
    }
    const { allowHalfOpen, highWaterMark } = server;
    const socket = new Socket({ allowHalfOpen, highWaterMark });
    const transport = transportOf(socket);
    transport.open(link.endpoint.tcp).attach(link);
    if (server.pauseOnConnect) socket.readableFlowing = false;
    else socket.read(0);
    this.connections++;
    transport.onDestroyed = () => {
      this.connections--;
      this.closeIfDrained();
    };
    socket.server = server;
    server.emit('connection', socket);
  }

  /** @param {Link} link */
  drop(link) {
    requireRecentRelease('a connection beyond maxConnections');
    const channel = new Channel(/** @type {any} */ (null));
    const details = Object.create(null);
    const names = 'localAddress localPort localFamily remoteAddress remotePort remoteFamily';
    lacks(details, 'the argument of drop', names);
    markOpaque(details, 'the argument of drop');
    this.server.emit('drop', ...(link.ends ? [details] : []));
    channel.attach(link);
    channel.close(() => {});
  }

  /** @param {boolean} refed */
  setRef(refed) {
    this.refed = refed;
    this.listener?.handle.setRef(refed);
  }

  closeIfDrained() {
    if (!this.listener && this.connections === 0) nextTick(() => this.server.emit('close'));
  }
}

const ACCEPTOR = hiddenKey('acceptor');

/**
 * @param {any} server
 * @returns {Acceptor}
 */
const acceptorOf = (server) => server[ACCEPTOR];

class Server extends EventEmitter {
  /** @param {...any} args Options and a listener, both optional. */
  constructor(...args) {
    super();
    this[SET_UP](args[0], args[1]);
  }

  /**
   * @param {any} options
   * @param {unknown} [listener]
   */
  [SET_UP](options, listener) {
    if (typeof options === 'function') [options, listener] = [{}, options];
    options ??= {};
    if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
    addresses.refuseOptions(options, 'net.Server', 'blockList');
    this[ACCEPTOR] = new Acceptor(this);
    this.allowHalfOpen = options.allowHalfOpen || false;
    this.pauseOnConnect = Boolean(options.pauseOnConnect);
    this.highWaterMark = options.highWaterMark ?? getDefaultHighWaterMark();
    fitToRelease(this, 'a net.Server');
    if (typeof listener === 'function') this.on('connection', listener);
  }

  /** @param {...any} args */
  listen(...args) {
    const acceptor = acceptorOf(this);
    const [options, callback] = splitArguments(args);
    if (acceptor.listener) {
      const message = 'Listen method has been called more than once without closing.';
      throw plainError('ERR_SERVER_ALREADY_LISTEN', message);
    }
    addresses.refuseOptions(options, 'listen()', 'fd handle ipv6Only reusePort');
    if (callback) this.once('listening', callback);
    acceptor.calls++;
    closeOnAbort(this, options.signal);
    const backlog = options.backlog || args.slice(1, 3).find((arg) => typeof arg === 'number');
    if ('port' in options) {
      const place = { port: addresses.toPort(options.port ?? 0), backlog };
      if (options.host) acceptor.bindToHost({ ...place, address: options.host });
      else acceptor.bind(place);
    } else {
      if (typeof options.path !== 'string') unmodelled('listen() without a port or a path');
      acceptor.path = options.path;
      acceptor.bind({ path: options.path, port: 0, backlog });
    }
    return this;
  }

  /** @param {unknown} [callback] */
  close(callback) {
    const acceptor = acceptorOf(this);
    acceptor.calls++;
    if (typeof callback === 'function') {
      const refuse = () => callback(plainError('ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', acceptor.listener ? callback : refuse);
    }
    acceptor.listener?.close();
    acceptor.listener = undefined;
    acceptor.closeIfDrained();
    return this;
  }

  get listening() {
    return acceptorOf(this).listener !== undefined;
  }

  address() {
    const { listener, path } = acceptorOf(this);
    if (!listener?.port) return path ?? null;
    return addresses.describe(listener.address ?? anyAddress(), listener.port);
  }

  /** @param {(error: null, count: number) => void} callback */
  getConnections(callback) {
    acceptorOf(this).onCounted?.();
    nextTick(callback, null, acceptorOf(this).connections);
    return this;
  }

  ref() {
    acceptorOf(this).setRef(true);
    return this;
  }

  unref() {
    acceptorOf(this).setRef(false);
    return this;
  }
}

/**
 * @param {Server} server
 * @param {any} signal
 */
function closeOnAbort(server, signal) {
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) nextTick(() => server.close());
  else if (signal)
    server.once(
      'close',
      onAbort(signal, () => server.close()),
    );
}

markOpaque(Server.prototype, 'a server');
lacks(
  Server.prototype,
  'net.Server',
  '_handle _connections noDelay keepAlive keepAliveInitialDelay',
);
Reflect.set(Server.prototype, Symbol.for('nodejs.rejection'), () =>
  unmodelled('nodejs.rejection of a server'),
);
refuseDisposal(Server.prototype, 'a server');

module.exports = { Server: callable(Server), acceptorOf };
