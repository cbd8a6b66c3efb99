'use strict';
// http.ClientRequest.

const { Buffer } = require('../../node/buffer');
const { refuseOptions } = require('../net/addresses');
const { checkDelay } = require('../net/socket');
const { OUTGOING, hiddenKey } = require('../stream/base');
const { addAbortSignal } = require('../stream/finished');
const { GIVE_UP } = require('../stream/traits');
const { nextTick } = require('../ticks');
const { lacks, unmodelled } = require('../unmodelled');
const { Agent, SOCKET_OPTIONS, poolFor, shared } = require('./agent');
const { Exchange } = require('./exchange');
const { OutgoingMessage, RENDER, outboxOf } = require('./outgoing');

const HTTP_PORT = 80;
const EXCHANGE = hiddenKey('exchange');
const WITHOUT_BODY = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE'];
const OTHER_OPTIONS = `createConnection httpValidation insecureHTTPParser joinDuplicateHeaders
  maxHeaderSize uniqueHeaders`;

/** @param {any} given A string or a URL. */
function optionsIn(given) {
  const url = typeof given === 'string' ? new (require('../url').URL)(given) : given;
  const { protocol, hostname, port, username, password } = url;
  const auth = (username || password) && decodeURIComponent(`${username}:${password}`);
  return { protocol, hostname, port: port && Number(port), path: url.pathname + url.search, auth };
}

/**
 * @param {any[]} args A URL, options and a callback, each of them optional.
 * @returns {[any, unknown]}
 */
function readArguments(args) {
  const [first] = args;
  const isUrl = typeof first === 'string' || Boolean(first?.href && first.searchParams);
  const options = isUrl ? optionsIn(args.shift()) : {};
  if (typeof args[0] !== 'function') Object.assign(options, args.shift());
  return [options, args[0]];
}

/** @param {any} options */
function check(options) {
  refuseOptions(options, 'http.request()', `${SOCKET_OPTIONS} ${OTHER_OPTIONS}`);
  if ((options.protocol || 'http:') !== 'http:') unmodelled(`the protocol ${options.protocol}`);
  if (Array.isArray(options.headers)) unmodelled('a list of headers for a request');
  if (options.setHost === false || options.setDefaultHeaders === false) {
    unmodelled('a request without its default headers');
  }
  if (!/^[!-~]*$/.test(options.path ?? '')) unmodelled('a request path that is not plain ASCII');
  if (options.method && !/^[a-z]+$/i.test(options.method))
    unmodelled(`the method ${options.method}`);
}

class ClientRequest extends OutgoingMessage {
  [OUTGOING] = 'request';
  [EXCHANGE] = new Exchange(this);
  res = null;
  aborted = false;
  reusedSocket = false;
  protocol = 'http:';

  /** @param {...any} args */
  constructor(...args) {
    super();
    const [options, callback] = readArguments(args);
    check(options);
    const port = options.port || HTTP_PORT;
    this.host = options.hostname || options.host || 'localhost';
    this.path = options.path || '/';
    this.method = (options.method || 'GET').toUpperCase();
    this.socketPath = options.socketPath;
    this.agent = options.agent === false ? new Agent() : (options.agent ?? shared.globalAgent);
    const pool = poolFor(this.agent, { host: this.host, port, path: options.socketPath });
    if (options.timeout !== undefined) this.timeout = checkDelay(options.timeout);
    if (options.signal) addAbortSignal(options.signal, this);
    if (callback) this.once('response', callback);
    this.shouldKeepAlive = Boolean(this.agent.keepAlive) || Number.isFinite(this.agent.maxSockets);
    outboxOf(this).head.mayChunk = !WITHOUT_BODY.includes(this.method);
    setFirstHeaders(this, options, Number(port) === HTTP_PORT ? this.host : `${this.host}:${port}`);
    pool.add(this[EXCHANGE]);
  }

  [RENDER]() {
    outboxOf(this).head.render(this, `${this.method} ${this.path} HTTP/1.1`);
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (!this.destroyed) this[EXCHANGE].destroy(error);
    return this;
  }

  abort() {
    if (this.aborted) return;
    this.aborted = true;
    nextTick(() => this.emit('abort'));
    this.destroy();
  }

  [GIVE_UP]() {
    this.abort();
  }

  /**
   * The time counts from when the socket is connected.
   * @param {number} delay
   * @param {() => void} [callback]
   */
  setTimeout(delay, callback) {
    const exchange = this[EXCHANGE];
    if (exchange.over) return this;
    exchange.watchTimeout();
    checkDelay(delay);
    if (callback) this.once('timeout', callback);
    exchange.withSocket((socket) => {
      if (socket.connecting) socket.once('connect', () => socket.setTimeout(delay));
      else socket.setTimeout(delay);
    });
    return this;
  }

  setNoDelay() {}

  setSocketKeepAlive() {}
}

/**
 * @param {ClientRequest} request
 * @param {any} options
 * @param {string} authority
 */
function setFirstHeaders(request, { headers, auth }, authority) {
  for (const [name, value] of Object.entries(headers ?? {})) request.setHeader(name, value);
  if (!request.getHeader('host')) request.setHeader('Host', authority);
  if (auth && !request.getHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  }
}

const MEMBERS = `${OTHER_OPTIONS} clearTimeout maxHeadersCount onSocket parser upgradeOrConnect`;
lacks(ClientRequest.prototype, 'http.ClientRequest', MEMBERS);

module.exports = { ClientRequest };
