'use strict';
// http.Server.
// (http-server-close)

const host = require('../host');
const { fitToRelease } = require('../members');
const { refuseOptions } = require('../net/addresses');
const { Server: NetServer, acceptorOf } = require('../net/server');
const { Socket } = require('../net/socket');
const { SET_UP, callable, hiddenKey } = require('../stream/base');
const { schedule } = require('../timer-objects');
const { lacks, unmodelled } = require('../unmodelled');
const { refuseSlowRequests, setHiddenTimer } = require('./clock');
const { reveal } = require('./keep-alive');
const { Session } = require('./session');

const SESSIONS = hiddenKey('sessions');
const CHECK = hiddenKey('check of connections');

const LIMITS = `connectionsCheckingInterval headersTimeout keepAliveTimeoutBuffer maxHeaderSize
  maxHeadersCount maxRequestsPerSocket requestTimeout httpAllowHalfOpen`;
const OTHER_OPTIONS = `IncomingMessage ServerResponse httpValidation
  insecureHTTPParser joinDuplicateHeaders optimizeEmptyRequests rejectNonStandardBodyWrites
  shouldUpgradeCallback uniqueHeaders`;

/**
 * @param {any} server
 * @returns {Session[]}
 */
const sessionsOf = (server) => [...server[SESSIONS]];

/**
 * Node goes through connections in an order that depends on their addresses in memory.
 * @param {Session[]} sessions
 */
function destroyInAnyOrder(sessions) {
  const open = sessions.filter(({ socket }) => !socket.destroyed);
  while (open.length > 0) {
    let index = 0;
    while (index < open.length - 1 && host.either()) index++;
    open.splice(index, 1)[0].socket.destroy();
  }
}

class Server extends NetServer {
  /**
   * @param {any} options
   * @param {unknown} [listener]
   */
  [SET_UP](options, listener) {
    if (typeof options === 'function') [options, listener] = [{}, options];
    options ??= {};
    refuseOptions(options, 'http.Server', `${LIMITS} ${OTHER_OPTIONS} highWaterMark`);
    super[SET_UP]({ allowHalfOpen: true });
    acceptorOf(this).onCounted = reveal;
    this.timeout = 0;
    this.keepAliveTimeout = options.keepAliveTimeout ?? 5000;
    /** @type {Set<Session>} */
    const sessions = (this[SESSIONS] = new Set());
    if (listener) this.on('request', listener);
    // Releases set the checking timer at one of these two points.
    const check = refuseSlowRequests.bind(undefined, sessions);
    this[CHECK] = check;
    const startChecking = () => {
      setHiddenTimer();
      schedule.watchers.add(check);
    };
    startChecking();
    this.on('listening', startChecking);
    this.on('connection', (/** @type {any} */ socket) => {
      if (!(socket instanceof Socket)) unmodelled('HTTP over a stream that is not a socket');
      socket.server = this;
      const session = new Session(this, socket);
      sessions.add(session);
      socket.on('close', () => sessions.delete(session));
    });
  }

  /** @param {unknown} [callback] */
  close(callback) {
    if (sessionsOf(this).length > 0 && host.has('http_close_drops_idle'))
      this.closeIdleConnections();
    schedule.watchers.delete(this[CHECK]);
    return super.close(callback);
  }

  closeAllConnections() {
    destroyInAnyOrder(sessionsOf(this));
  }

  closeIdleConnections() {
    destroyInAnyOrder(sessionsOf(this).filter((session) => session.idle));
  }

  /**
   * @param {number} delay
   * @param {() => void} [callback]
   */
  setTimeout(delay, callback) {
    this.timeout = delay;
    return callback ? this.on('timeout', callback) : this;
  }
}

fitToRelease(Server.prototype, 'http.Server.prototype');
lacks(Server.prototype, 'http.Server', `${LIMITS} ${OTHER_OPTIONS} requireHostHeader`);

module.exports = { Server: callable(Server) };
