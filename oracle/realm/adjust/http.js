'use strict';
// The timers with which an agent and a server close a connection that is idle for some seconds
// (http-keep-alive). A stall can make any of them fire at any point, which multiplies the states of
// each connection by about twenty. Most programs cannot tell whether they have fired. This file
// notices when one might, and until then the search may leave them out (search/keep_alive.h).

const { isBetweenMessages } = require('../../bindings/http_parser');
const { LibuvStreamWrap, channelOf } = require('../../bindings/stream_wrap');
const { Effect, progress } = require('../../core/steps');
const { keepAlive } = require('../../core/timers');
const host = require('../../engine/host');
const library = require('../../engine/library');
const { follow, interceptGetter, withCaller } = require('../../engine/members');
const natives = require('../../engine/natives');

const { apply, construct, getPrototypeOf, intercept, ownKeys } = natives;
const { Agent, globalAgent } = library.require('_http_agent');
const { ClientRequest } = library.require('_http_client');
const { parsers } = library.require('_http_common');
const { IncomingMessage } = library.require('_http_incoming');
const { OutgoingMessage } = library.require('_http_outgoing');
const { Server, ServerResponse } = library.require('_http_server');
const net = library.require('net');
const { listenerCount } = library.require('events').prototype;

/** The delays that oracle/model/protocol.h reserves, which cover Node's defaults. */
const [LEAST_MS, MOST_MS] = [4000, 6000];

/** With more, the search could not end without the timers either. */
const MOST_SOCKETS = 12;

const CLASSES = [Agent, ClientRequest, IncomingMessage, Server, ServerResponse];

/** Where an outgoing message has its socket. If that is a symbol, a getter stands in front. */
const SOCKET = ownKeys(new OutgoingMessage()).find((key) => String(key) === 'Symbol(kSocket)');

/** Their subscribers are given sockets. */
const CHANNELS = [
  ...['net.client.socket', 'net.server.socket'],
  ...['http.server.request.start', 'http.server.response.finish'],
].map((name) => library.require('diagnostics_channel').channel(name));

/** On a socket: the id of its timer, which is odd for a client's. */
const ID = host.makePrivate(Symbol('id'));
let nextClientId = 1;

/** On an agent that has been guarded from the start, and on a socket that has been idle. */
const MARK = host.makePrivate(Symbol('mark'));

/**
 * The open sockets of agents and servers, by id. Unset once the program may have been able to tell.
 * @type {Record<number, any> | undefined}
 */
let sockets = {};

/** @returns {any[]} */
const watched = () => library.primordials.ObjectValues(sockets ?? {});

/** @type {(() => unknown)[]} Each finds whether the program has replaced a method of one class. */
const patchFinders = [];

/** Whether an agent is making a socket, which sets its timer before the agent has it. */
let isOpening = false;

/** From here on, what the program does may depend on those timers. */
function reveal() {
  if (!sockets) return;
  sockets = progress.afterStep = undefined;
  host.effect(Effect.KEEP_ALIVE_SHOWS, 0, 0);
}

/** Asks, whenever the program returns to the loop, if it could tell were a timer to fire now. */
function review() {
  parsers.list.length = 0; // How many are spare depends on the history, and only a socket shows it.
  if (patchFinders.some((find) => find()) || CHANNELS.some((each) => each.hasSubscribers)) reveal();
  for (const socket of watched()) {
    if (socket[ID] % 2 === 1 ? clientCouldTell(socket) : serverCouldTell(socket)) reveal();
    if (socket.closed) delete sockets?.[socket[ID]];
  }
}

/** @type {(socket: any, id: number) => void} */
function watchSocket(socket, id) {
  socket[ID] = id;
  if (watched().length === MOST_SOCKETS) reveal();
  if (!sockets) return;
  sockets[id] = socket;
  progress.afterStep = review;
}

/** @type {(socket: any) => ReturnType<typeof channelOf> | undefined} */
const channel = ({ _handle: handle }) =>
  handle instanceof LibuvStreamWrap ? channelOf(handle) : undefined;

/**
 * Whether the other end is a plain socket, which the program holds.
 * @param {any} socket
 */
function hasPlainPeer(socket) {
  const peer = channel(socket)?.endpoint?.peer;
  return !peer?.closed && !watched().some((each) => channel(each)?.endpoint === peer);
}

/** @type {(emitter: any, event: string) => number} */
const count = (emitter, event) => apply(listenerCount, emitter, [event]);

/**
 * Whether the program would hear one of these events, or has a method in the place of Node's.
 * @type {(emitter: any, ...events: string[]) => boolean}
 */
function isHeard(emitter, ...events) {
  /** @type {any} */
  const prototype = getPrototypeOf(emitter);
  return (
    !CLASSES.some((Class) => Class.prototype === prototype) ||
    ownKeys(emitter).some((key) => typeof prototype[key] === 'function') ||
    events.some((event) => count(emitter, event) > 0)
  );
}

/**
 * For properties through which the program could reach a socket, or learn of one.
 * @param {any} owner
 * @param {(string | symbol)[]} names
 * @param {() => unknown} [isGivenAway] Asked when the library uses one, as it does before it emits.
 */
function guard(owner, names, isGivenAway) {
  for (const name of sockets ? names : [])
    follow(owner, name, (isByProgram) => sockets && (isByProgram || isGivenAway?.()) && reveal());
}

/** @param {any} agent */
function guardAgent(agent) {
  guard(agent, ['sockets', 'freeSockets', 'totalSocketCount'], () => count(agent, 'free') > 1);
  agent[MARK] = true;
  return agent;
}

/**
 * A response that has arrived and is still unread would see the server close the connection.
 * @param {any} socket
 */
function clientCouldTell(socket) {
  const request = socket._httpMessage;
  if (!request) return !socket.destroyed && socket[MARK] && hasPlainPeer(socket);
  const response = request.res;
  if (isHeard(request, 'timeout', 'upgrade', 'connect')) return true;
  const isUnread = response?.complete && response.readable;
  return response && (isHeard(response, 'timeout') || isUnread || !request.writableFinished);
}

/** @param {any} socket */
function serverCouldTell(socket) {
  const { server, parser } = socket;
  if (!socket[MARK] && !channel(socket)?.endpoint?.peer.isParked) return false;
  if (isHeard(server, 'timeout', 'close', 'clientError') || server.maxConnections) return true;
  if (socket.destroyed) return false;
  const isQuiet = socket.timeout && !socket._httpMessage && parser && isBetweenMessages(parser);
  return !isQuiet || parser.incoming?.readable || !server.listening || hasPlainPeer(socket);
}

/** @type {import('../../engine/natives').Interceptor} */
function revealing(native, self, args) {
  reveal();
  return apply(native, self, args);
}

/** @type {(owner: object, name: string, before: (self: any, ...args: any[]) => void) => void} */
function precede(owner, name, before) {
  intercept(owner, name, (native, self, args) => {
    before(self, ...args);
    return apply(native, self, args);
  });
}

function watchAgents() {
  guardAgent(globalAgent);
  intercept(Agent.prototype, 'destroy', revealing);
  intercept(Agent.prototype, 'addRequest', (native, agent, args) => {
    const [request] = args;
    if (!agent[MARK] || isHeard(agent) || isHeard(request)) reveal();
    if (sockets && ownKeys(agent.freeSockets).length > 0) reveal();
    guard(request, [SOCKET ?? 'socket', 'parser'], () => count(request, 'socket') > 0);
    const result = apply(native, agent, args);
    if (sockets && ownKeys(agent.requests).length > 0) reveal();
    return result;
  });
  intercept(Agent.prototype, 'createConnection', (native, agent, args) => {
    if (!args[0]?._agentKey || args[0].onread) return revealing(native, agent, args);
    isOpening = true;
    try {
      const socket = apply(native, agent, args);
      watchSocket(socket, nextClientId);
      nextClientId += 2;
      return socket;
    } finally {
      isOpening = false;
    }
  });
  precede(Agent.prototype, 'keepSocketAlive', (_agent, socket) => {
    const { endpoint, handle } = (socket?.[ID] && channel(socket)) || {};
    if (endpoint && handle) socket[MARK] = handle.keepsAlive = endpoint.isParked = true;
  });
}

function watchServers() {
  intercept(net.Server.prototype, 'getConnections', revealing);
  precede(net.Server.prototype, 'listen', (server) => {
    const isGivenAway = () => count(server, 'connection') > 1;
    if (server instanceof Server) guard(server, ['_connections'], isGivenAway);
  });
  precede(ServerResponse.prototype, 'assignSocket', (response, socket) => {
    const server = socket?.server;
    if (!server || server !== socket._server || isHeard(response, 'socket')) reveal();
    else if (isHeard(server, 'upgrade', 'connect', 'dropRequest', 'clientError')) reveal();
    guard(response, [SOCKET ?? 'socket']);
    const handle = server && !socket[ID] && channel(socket)?.handle;
    if (handle) watchSocket(socket, 2 * handle.id);
  });
}

/** @type {import('../../engine/natives').Interceptor} */
function setSocketTimeout(native, socket, args) {
  const id = isOpening ? nextClientId : socket?.[ID];
  const lingers = id && !socket._httpMessage && socket.server && !socket.server.timeout;
  const isReserved = typeof args[0] === 'number' && args[0] >= LEAST_MS && args[0] <= MOST_MS;
  if (isReserved && lingers) socket[MARK] = true;
  if (isReserved && (lingers || id % 2 === 1)) keepAlive.id = id;
  try {
    return apply(native, socket, args);
  } finally {
    keepAlive.id = 0;
  }
}

/** @param {any} exports */
module.exports = function (exports) {
  watchAgents();
  watchServers();
  intercept(net.Socket.prototype, 'setTimeout', setSocketTimeout);
  precede(IncomingMessage.prototype, '_addHeaderLines', (message) => {
    if (isHeard(message)) reveal();
    guard(message, ['socket', 'client']);
  });
  const onRead = withCaller((native, self, args, isByProgram) =>
    (isByProgram ? revealing : apply)(native, self, args),
  );
  interceptGetter(IncomingMessage.prototype, 'connection', onRead);
  interceptGetter(OutgoingMessage.prototype, 'connection', onRead);
  if (SOCKET) interceptGetter(OutgoingMessage.prototype, 'socket', onRead);
  exports.Agent = library.require('_http_agent').Agent = natives.interceptClass(Agent, {
    construct: (...args) => guardAgent(construct(...args)),
  });
  const owners = new Set([net]);
  for (let { prototype } of [...CLASSES, net.Socket])
    for (; prototype !== Object.prototype; prototype = getPrototypeOf(prototype))
      owners.add(prototype);
  for (const owner of owners) patchFinders.push(natives.watchMethods([owner]));
};
