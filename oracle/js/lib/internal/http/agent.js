'use strict';
// http.Agent: opens connections for requests, queues requests, and keeps idle connections.
// (http-keep-alive)

const host = require('../host');
const EventEmitter = require('../../node/events');
const { lazy } = require('../members');
const { refuseOptions } = require('../net/addresses');
const { connect } = require('../net/socket');
const { transportOf } = require('../net/transport');
const { markOpaque } = require('../opaque');
const { SET_UP, callable, hiddenKey, releasesDiffer } = require('../stream/base');
const { lacks, unmodelled } = require('../unmodelled');
const { hasPlainPeer, isHeard, reveal, setKeepAliveTimer, watchSocket } = require('./keep-alive');
const { CURRENT } = require('./outbox');

/** @typedef {import('./exchange').Exchange} Exchange */
/** @typedef {{ host: string, port: unknown, path?: string }} Target A path wins. */

/** What tunes a socket, or a pool of them, in a way that is not modelled. */
const SOCKET_OPTIONS = `allowHalfOpen autoSelectFamily autoSelectFamilyAttemptTimeout blockList
  defaultPort family hints highWaterMark localAddress localPort lookup onread`;

/**
 * @template T
 * @param {T[]} list
 * @param {T} item
 */
function remove(list, item) {
  if (list.includes(item)) list.splice(list.indexOf(item), 1);
}

/**
 * Whether the program could tell if a connection timed out while a request has it. A response that
 * has arrived and is still unread would see the server close the connection.
 * @param {any} request
 */
function couldTell(request) {
  const response = request?.res;
  const isUnread = response?.complete && response.readable;
  return isHeard(request, 'timeout') || isHeard(response, 'timeout') || Boolean(isUnread) ||
    Boolean(response && !request.writableFinished);
}

/** The connections of one agent to one server. */
class Pool {
  /** @type {any[]} */
  busy = [];
  /** @type {any[]} */
  idle = [];
  /** @type {Exchange[]} */
  waiting = [];

  /**
   * @param {any} agent
   * @param {Target} target
   */
  constructor(agent, target) {
    this.agent = agent;
    this.target = target;
  }

  get timeout() {
    return this.agent.options.timeout || 0;
  }

  /** @param {Exchange} exchange */
  add(exchange) {
    const { agent, busy, idle } = this;
    if (idle.length > 0 || busy.length >= agent.maxSockets) reveal();
    while (idle[0]?.destroyed) idle.shift();
    const socket = agent.scheduling === 'fifo' ? idle.shift() : idle.pop();
    if (socket) {
      if (socket.destroyed) releasesDiffer('reusing a connection that has just been destroyed');
      exchange.request.reusedSocket = true;
      busy.push(socket.ref());
      this.assign(exchange, socket);
    } else if (busy.length < agent.maxSockets) {
      this.assign(exchange, this.open());
    } else {
      this.waiting.push(exchange);
    }
  }

  open() {
    /** @type {any} */
    const socket = connect({ ...this.target });
    if (this.timeout) setKeepAliveTimer(socket, this.timeout);
    const isIdle = () => this.idle.includes(socket);
    watchSocket(socket, () => (isIdle() ? hasPlainPeer(socket) : couldTell(socket[CURRENT])));
    this.busy.push(socket);
    transportOf(socket).isExpendable = () => isIdle() && host.has('idle_socket_dies_on_read');
    socket.on('free', () => this.release(socket));
    socket.on('close', () => this.forget(socket));
    socket.on('timeout', () => isIdle() && socket.destroy());
    socket.on('error', () => isIdle() && this.forget(socket));
    return socket;
  }

  /**
   * @param {Exchange} exchange
   * @param {any} socket
   */
  assign(exchange, socket) {
    const { timeout } = exchange.request;
    exchange.offer(socket);
    if (timeout !== undefined && timeout !== this.timeout) socket.setTimeout(timeout);
  }

  /** @param {any} socket */
  release(socket) {
    const { agent, busy, idle } = this;
    if (agent.listenerCount('free') > 0) unmodelled('the event free of an agent');
    const next = socket.writable && this.waiting.shift();
    if (next) return this.assign(next, socket);
    const wanted = socket.writable && agent.keepAlive && socket[CURRENT]?.shouldKeepAlive;
    const fits =
      busy.length + idle.length <= agent.maxSockets && idle.length < agent.maxFreeSockets;
    if (!wanted || !fits || !this.park(socket)) return socket.destroy();
    socket[CURRENT] = null;
    remove(busy, socket);
    return idle.push(socket);
  }

  /**
   * @param {any} socket
   * @returns {boolean} False if the server will not keep it open for long enough.
   */
  park(socket) {
    const [, seconds] = /^timeout=(\d+)/.exec(socket[CURRENT].res?.headers['keep-alive']) ?? [];
    let { timeout } = this;
    let promised = seconds ? Number(seconds) * 1000 : Infinity;
    if (seconds && host.has('keep_alive_has_margin')) {
      promised -= 1000;
      timeout = Math.max(Math.min(timeout, promised), 0);
    } else if (promised < timeout) {
      releasesDiffer("a server's keep-alive time that is shorter than the agent's");
    }
    const { channel } = transportOf(socket);
    if (channel?.endpoint) channel.handle.keepsAlive = channel.endpoint.isParked = true;
    if (socket.unref().timeout !== timeout) setKeepAliveTimer(socket, timeout);
    return promised > 0 || !host.has('keep_alive_has_margin');
  }

  /** @param {any} socket */
  forget(socket) {
    remove(this.busy, socket);
    remove(this.idle, socket);
    if (this.waiting.length > 0) this.release(this.open());
  }
}

const POOLS = hiddenKey('pools');

/**
 * @param {any} agent
 * @returns {Map<string, Pool>}
 */
const poolsOf = (agent) => agent[POOLS];

class Agent extends EventEmitter {
  /** @param {object} [options] */
  constructor(options) {
    super();
    this[SET_UP](options);
  }

  /** @param {any} given */
  [SET_UP](given) {
    const options = { ...given };
    const others = 'agentKeepAliveTimeoutBuffer host maxTotalSockets port proxyEnv socketPath';
    refuseOptions(options, 'http.Agent', `${SOCKET_OPTIONS} ${others}`);
    this.options = options;
    this.keepAlive = options.keepAlive || false;
    this.keepAliveMsecs = options.keepAliveMsecs || 1000;
    this.maxSockets = options.maxSockets || Infinity;
    this.maxFreeSockets = options.maxFreeSockets || 256;
    this.scheduling = options.scheduling || 'lifo';
    this[POOLS] = new Map();
  }

  destroy() {
    reveal();
    const pools = [...poolsOf(this).values()].filter((pool) => pool.idle.length + pool.busy.length);
    if (pools.length > 1) unmodelled('destroying an agent with connections to several servers');
    for (const { idle, busy } of pools) [...idle, ...busy].forEach((socket) => socket.destroy());
  }
}

markOpaque(Agent.prototype, 'an HTTP agent');
const INTERNALS = `addRequest createConnection createSocket defaultPort freeSockets getName
  keepSocketAlive maxTotalSockets protocol removeSocket requests reuseSocket sockets
  totalSocketCount agentKeepAliveTimeoutBuffer`;
lacks(Agent.prototype, 'http.Agent', INTERNALS);
lacks(Agent, 'http.Agent', 'defaultMaxSockets');

/**
 * @param {any} agent
 * @param {Target} target
 * @returns {Pool}
 */
function poolFor(agent, target) {
  if (agent?.constructor !== Agent.prototype.constructor) unmodelled('a custom HTTP agent');
  const key = `${target.host}:${target.port}:${target.path}`;
  if (!agent[POOLS].has(key)) agent[POOLS].set(key, new Pool(agent, target));
  return agent[POOLS].get(key);
}

/** @type {{ globalAgent?: Agent }} */
const shared = {};
lazy(shared, 'globalAgent', () =>
  host.has('global_agent_keeps_alive')
    ? new Agent({ keepAlive: true, timeout: 5000 })
    : new Agent(),
);

module.exports = { Agent: callable(Agent), SOCKET_OPTIONS, poolFor, shared };
