'use strict';
// A listening descriptor, and the connections that wait for it to accept them.
// (accept-per-poll)

const host = require('../../engine/host');
const { unmodelled } = require('../../engine/unmodelled');
const { runNow, single } = require('../files/jobs');
const overlay = require('../files/overlay');
const { Endpoint } = require('./wire');

/** Longer paths are cut short by some releases and refused by others. */
const LONGEST_PATH = 107;
/** Older kernels cap every backlog at this. */
const LARGEST_BACKLOG = 128;

/** @typedef {import('./addresses').End} End */

/**
 * A system call on the path of a socket, which races with the jobs in flight.
 * @template T
 * @param {string} path
 * @param {boolean} changes
 * @param {() => T} call
 */
function atPath(path, changes, call) {
  if (path.includes('\0')) unmodelled('an abstract Unix socket');
  if (host.byteLength(path) > LONGEST_PATH) unmodelled('so long a path for a socket');
  if (path.endsWith('/')) unmodelled('a socket whose path ends in "/"');
  return runNow(single([path], changes ? [path] : [], call));
}

/**
 * A connection as the kernel hands it over.
 * @typedef {object} Link
 * @property {Endpoint} endpoint
 * @property {{ local: () => End, remote: () => End }} [ends] Only for TCP.
 */

class Listener {
  /** @type {Link[]} */
  backlog = [];
  /** @type {import('./addresses').Binding | undefined} Only for TCP. */
  binding;

  /**
   * @param {import('../../core/handle').Handle} handle Its poll turns become the listener's.
   * @param {number} backlog
   * @param {(link: Link) => void} onConnection
   */
  constructor(handle, backlog, onConnection) {
    this.handle = handle;
    this.room = Math.min(backlog, LARGEST_BACKLOG);
    this.onConnection = onConnection;
    handle.turns.poll = () => this.#accept();
    handle.setActive(true);
    handle.watch(true);
  }

  /**
   * @param {Link['ends']} [ends] As the accepted socket will see them.
   * @returns {Endpoint} The client's.
   */
  enqueue(ends) {
    if (this.backlog.length >= this.room) unmodelled('a full backlog of connections');
    const [client, endpoint] = Endpoint.pair(ends !== undefined);
    this.backlog.push({ endpoint, ends });
    this.handle.setReady(true);
    return client;
  }

  /**
   * The client has closed before its connect() was reported. If the handshake was late, the
   * server never learns of it.
   * @param {Endpoint} client
   */
  maybeForget(client) {
    const index = this.backlog.findIndex((link) => link.endpoint === client.peer);
    if (index < 0 || !client.lags()) return;
    this.backlog.splice(index, 1);
    this.handle.setReady(this.backlog.length > 0);
  }

  /** @returns {ReturnType<import('../../core/handle').Turn>} */
  *#accept() {
    do {
      const link = /** @type {Link} */ (this.backlog.shift());
      this.handle.setReady(this.backlog.length > 0);
      yield () => this.onConnection(link);
    } while (this.#acceptsAnother());
  }

  #acceptsAnother() {
    const [next] = this.backlog;
    return next !== undefined && !host.has('one_accept_per_poll') && !next.endpoint.lags();
  }

  /** Follows the closing of the handle. */
  close() {
    for (const { endpoint } of this.backlog.splice(0)) {
      if (!endpoint.tcp) endpoint.peer.reset();
      endpoint.close(true);
    }
  }
}

/**
 * @param {string} path
 * @returns {Listener | string} Or an error code.
 */
function listenerAtPath(path) {
  const inode = atPath(path, false, () => overlay.find(path));
  if (typeof inode === 'string') return inode;
  if (inode.real) unmodelled(`a connection to ${path}, which is not the program's own,`);
  const { owner } = inode;
  return owner instanceof Listener && !owner.handle.closing ? owner : 'ECONNREFUSED';
}

/** @param {string} path Gives a code on failure. */
const makeSocketFile = (path) => atPath(path, true, () => overlay.create(path, 'socket'));

/** @param {string} path */
const removeSocketFile = (path) => atPath(path, true, () => overlay.unlink(path));

module.exports = { Listener, listenerAtPath, makeSocketFile, removeSocketFile };
