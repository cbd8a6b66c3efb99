'use strict';
// A listening server checks every 30 seconds for requests that are too slow to arrive. A stall
// could bring that about at any point, and then no output of a program with a server could be
// forbidden. So if its limits are that long, the timer is muted and the program's own waits are
// watched.

const { arrivalsOf } = require('../../bindings/http_parser');
const { channelOf } = require('../../bindings/stream_wrap');
const { schedule } = require('../../core/timer-objects');
const { mute } = require('../../core/timers');
const host = require('../../engine/host');
const { follow } = require('../../engine/members');
const { defineProperty, ownKeys } = require('../../engine/natives');
const { unmodelled } = require('../../engine/unmodelled');

const LONG_MS = 30000;

/**
 * Whether the client has done its part, and the connection waits only for a turn of the loop.
 * @param {any} socket The server's.
 */
function isUnderWay({ _handle: handle }) {
  if (!handle?.isStreamBase) return handle === null;
  const { endpoint, reading } = channelOf(handle);
  return !endpoint || endpoint.peer.connecting || (reading && endpoint.readable);
}

/**
 * Ends the run as undecided once the program's own waits have kept a request unfinished for half
 * of a limit. The other half is room for stalls.
 * @param {any} server
 * @param {ReturnType<typeof arrivalsOf>} arrivals
 * @param {number} ms The time by the program's schedule.
 * @param {boolean} blocked The loop stood still, so the check may come before the next read.
 * @returns {boolean} Whether any request is kept unfinished.
 */
function refuseSlowRequests(server, arrivals, ms, blocked) {
  let isTiming = false;
  for (const [{ socket }, arrival] of arrivals) {
    if (!arrival || (!blocked && isUnderWay(socket))) continue;
    const limit = arrival.hasHead || !server.headersTimeout ? 'requestTimeout' : 'headersTimeout';
    if (server[limit] > 0 && ms - arrival.since >= server[limit] / 2)
      unmodelled(`a request so slow that the HTTP server's ${limit} may drop it`);
    isTiming = true;
  }
  return isTiming;
}

/** @type {(server: any, timer: any) => void} */
function watchRequests(server, timer) {
  const key = ownKeys(server).find((each) => String(each) === 'Symbol(http.server.connections)');
  const arrivals = arrivalsOf(server[key ?? '']);
  const limits = [server.connectionsCheckingInterval, server.headersTimeout, server.requestTimeout];
  const isMuted = limits.every((ms, i) => ms >= LONG_MS || (ms === 0 && i > 0));
  if (isMuted) mute(timer);
  /** @type {(ms: number, blocked: boolean) => boolean} */
  const watcher = (ms, blocked) => {
    if (timer._destroyed) return false;
    if (isMuted) return refuseSlowRequests(server, arrivals, ms, blocked);
    return [...arrivals.values()].some((arrival) => arrival && arrival.since < Infinity);
  };
  schedule.watchers.add(watcher);
}

/** @param {any} exports */
module.exports = function ({ Server, kConnectionsCheckingInterval: key }) {
  host.makeOpaque(Server.prototype, 'http.Server.prototype'); // Node's lacks this setter.
  defineProperty(Server.prototype, key, {
    set(first) {
      defineProperty(this, key, { writable: true, enumerable: true, configurable: true });
      follow(this, key, (_byProgram, timer) => timer && watchRequests(this, timer));
      this[key] = first;
    },
  });
};
