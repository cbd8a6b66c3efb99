'use strict';
// Connects a socket to one of the program's own servers.

const host = require('../host');
const { submit } = require('../pool');
const { SINK, SOURCE } = require('../stream/base');
const { nextTick } = require('../ticks');
const { clearTimeout, setTimeout } = require('../timers');
const { unmodelled } = require('../unmodelled');
const { ANY, LOOPBACK, hasIPv6, refuseHost, toPort } = require('./addresses');
const { systemError } = require('./errors');
const { listenerAtPath, tcpPorts } = require('./listener');
const { transportOf } = require('./transport');

/** @typedef {import('./channel').Channel} Channel */
/** @typedef {import('./listener').Listener} Listener */
/** @typedef {import('./errors').Place} Place */

const ATTEMPT_EVENTS = ['lookup', 'connectionAttempt', 'connectionAttemptFailed'];
/** The least time that Node gives one address of a name before it tries the next. */
const ATTEMPT_MS = 250;

/**
 * @param {any} socket
 * @param {Place} place
 * @param {string | undefined} code
 */
function connected(socket, place, code) {
  if (socket.destroyed) return;
  socket.connecting = false;
  if (code) {
    socket.destroy(systemError(code, 'connect', place));
    return;
  }
  transportOf(socket).touch();
  socket.emit('connect');
  socket.emit('ready');
  if (!socket.isPaused()) socket.read(0);
}

/** @param {any} socket */
function refuseAttemptListeners(socket) {
  const event = ATTEMPT_EVENTS.find((name) => socket.listenerCount(name) > 0);
  if (event) unmodelled(`the event ${event} of a socket`);
}

/**
 * @param {any} socket
 * @param {string} path
 */
function dialPath(socket, path) {
  const channel = transportOf(socket).open(false);
  const listener = listenerAtPath(path);
  if (typeof listener === 'string') channel.refusal = listener;
  else channel.attach({ endpoint: listener.enqueue() });
  refuseAttemptListeners(socket);
  channel.awaitConnect(channel.refusal ? 'pending' : 'poll', (code) => {
    refuseAttemptListeners(socket);
    connected(socket, { address: path }, code);
  });
}

/**
 * @param {Channel} channel
 * @param {Listener} listener
 * @param {() => string} address Of the client's end and the server's, as the client sees them.
 */
function link(channel, listener, address) {
  let own = 0;
  const clientPort = () => (own ||= tcpPorts.choose());
  const mapped = () =>
    `${listener.address === undefined && hasIPv6() ? '::ffff:' : ''}${address()}`;
  const endpoint = listener.enqueue(() => ({
    local: [mapped(), listener.port],
    remote: [mapped(), clientPort()],
  }));
  channel.listener = listener;
  channel.attach({
    endpoint,
    ends: () => ({ local: [address(), clientPort()], remote: [address(), listener.port] }),
  });
}

/**
 * @param {any} socket
 * @param {Channel} channel
 * @param {Place & { port: number }} place
 */
function dialAddress(socket, channel, place) {
  refuseAttemptListeners(socket);
  const listener = tcpPorts.ownerOf(place.port);
  if (listener) link(channel, listener, () => LOOPBACK);
  else channel.refusal = 'ECONNREFUSED';
  channel.awaitConnect('poll', (code) => connected(socket, place, code));
}

/**
 * The name has one address or two, in either order. That does not show, provided that the server
 * listens on both and the first attempt succeeds.
 * @param {any} socket
 * @param {Channel} channel
 * @param {number} port
 * @param {boolean} first Whether another address may be left to try.
 */
function dialLocalhost(socket, channel, port, first) {
  const refuse = () => unmodelled('this result of a DNS look-up of localhost');
  refuseAttemptListeners(socket);
  const listener = tcpPorts.ownerOf(port);
  if (!listener || listener.address !== undefined) {
    unmodelled('a DNS look-up of localhost, other than for a server on every address,');
  }
  link(channel, listener, refuse);
  const tryNext = () => {
    if (!socket.connecting || !host.late()) return;
    if (socket[SINK].ending || !channel.handle.refed) refuse();
    channel.close(() => {});
    socket[SOURCE].fetching = false;
    dialLocalhost(socket, transportOf(socket).open(true), port, false);
  };
  const timer = first && setTimeout(tryNext, ATTEMPT_MS);
  channel.awaitConnect('poll', (code) => {
    clearTimeout(timer);
    if (channel.handle.closing) return;
    if (code) refuse();
    connected(socket, { address: LOOPBACK, port }, code);
  });
}

/**
 * @param {any} socket
 * @param {{ host?: string, port: unknown, autoSelectFamily?: boolean }} options
 */
function dialPort(socket, options) {
  const address = options.host || 'localhost';
  const port = toPort(options.port);
  const channel = transportOf(socket).open(true);
  if (address === LOOPBACK || address === ANY) {
    nextTick(() => socket.connecting && dialAddress(socket, channel, { address, port }));
    return;
  }
  if (address !== 'localhost') refuseHost(address, 'a connection to');
  submit(1, () => {
    if (!socket.connecting) return;
    transportOf(socket).touch();
    dialLocalhost(socket, channel, port, options.autoSelectFamily !== false);
  });
}

module.exports = { dialPath, dialPort };
