'use strict';
// The timers with which an agent and a server close a connection that is idle for some seconds. A
// stall can make any of them fire at any point, which multiplies the states of each connection by
// about twenty. Most programs cannot tell whether they have fired. This file notices when one
// might, and until then the search may leave them out (search/keep_alive.h).

const host = require('../host');
const { watchedProperty } = require('../../engine/program-reads');
const { transportOf } = require('../net/transport');
const { Effect, progress } = require('../steps');
const { hiddenKey } = require('../stream/base');

/** The delays that oracle/model/protocol.h reserves, which cover Node's defaults. */
const [LEAST_MS, MOST_MS] = [4000, 6000];

/** With more, the search could not end without the timers either. */
const MOST_SOCKETS = 12;

/**
 * The open sockets of agents and servers. Each has a test of whether the program could tell, as
 * things stand, if a timer were to fire on it. Unset once the program may have been able to.
 * @type {Map<any, () => boolean> | undefined}
 */
let sockets = new Map();

/** From here on, what the program does may depend on those timers. */
function reveal() {
  if (!sockets) return;
  sockets = progress.afterStep = undefined;
  host.effect(Effect.KEEP_ALIVE_SHOWS, 0, 0);
}

function review() {
  for (const couldTell of sockets?.values() ?? []) if (couldTell()) reveal();
}

/**
 * @param {any} socket
 * @param {() => boolean} couldTell Is asked whenever the program returns to the loop.
 */
function watchSocket(socket, couldTell) {
  if (sockets?.size === MOST_SOCKETS) reveal();
  if (!sockets) return;
  progress.afterStep = review;
  sockets.set(socket, couldTell);
  socket.on('close', () => sockets?.delete(socket));
}

const endpointOf = (/** @type {any} */ socket) => transportOf(socket).channel?.endpoint;

/**
 * Whether the other end is a plain socket, which the program holds.
 * @param {any} socket
 */
function hasPlainPeer(socket) {
  const peer = endpointOf(socket)?.peer;
  return !peer?.closed && ![...(sockets?.keys() ?? [])].some((each) => endpointOf(each) === peer);
}

/**
 * Whether the program would hear one of these events.
 * @param {any} emitter
 * @param {string[]} events
 */
function isHeard(emitter, ...events) {
  const prototype = require('../../node/events').prototype;
  const count = (/** @type {string} */ event) => prototype.listenerCount.call(emitter, event);
  return Boolean(emitter) && (emitter.emit !== prototype.emit || events.some(count));
}

/**
 * As socket.setTimeout().
 * @param {any} socket
 * @param {number} delay
 */
function setKeepAliveTimer(socket, delay) {
  const transport = transportOf(socket);
  transport.keepsAlive = delay >= LEAST_MS && delay <= MOST_MS;
  socket.setTimeout(delay);
  transport.keepsAlive = false;
}

/** @param {string} key Of a property through which a message gives the program its socket. */
const revealing = (key) =>
  watchedProperty(
    (message, isByProgram) => (isByProgram && reveal(), message[key]),
    (message, socket) => (message[key] = socket),
  );

const socketProperty = revealing(hiddenKey('socket'));
const clientProperty = revealing(hiddenKey('client'));

module.exports = {
  clientProperty,
  hasPlainPeer,
  isHeard,
  reveal,
  setKeepAliveTimer,
  socketProperty,
  watchSocket,
};
