'use strict';
// Node's HTTP server keeps two timers of its own: one checks connections every 30 seconds, and one
// expires the text of the Date header. Neither holds the loop open. The check drops a connection
// whose request is too slow to arrive, which is undecided.

const { transportOf } = require('../net/transport');
const { setTimeout } = require('../timers');
const { unmodelled } = require('../unmodelled');

const NEVER = 2 ** 31 - 1;

/** The defaults, counted from the first byte of a request, or from a connection that has none. */
const LIMITS_MS = { headersTimeout: 60000, requestTimeout: 300000 };

/** Setting a timer reads the loop's clock, which can bring about a second pass over the timers. */
function setHiddenTimer() {
  setTimeout(() => {}, NEVER).close();
}

/**
 * Whether the client has done its part, and the connection waits only for a turn of the loop.
 * @param {any} socket The server's.
 */
function isUnderWay(socket) {
  const { endpoint, reading } = transportOf(socket).live ?? {};
  return !endpoint || endpoint.peer.connecting || (reading && endpoint.readable);
}

/**
 * Ends the run as undecided once the program's own waits have kept a request unfinished for half
 * of a limit. The other half is room for stalls. A stall of any length would put every connection
 * in doubt, and no output of a program with a server could be forbidden.
 * @param {Iterable<import('./session').Session>} sessions
 * @param {number} ms The time by the program's schedule.
 * @param {boolean} blocked The loop stood still, so the check may come before the next read.
 * @returns {boolean} Whether any request is kept unfinished.
 */
function refuseSlowRequests(sessions, ms, blocked) {
  let isTiming = false;
  for (const { socket, parser, awaitedSince } of sessions) {
    if (awaitedSince === undefined || (!blocked && isUnderWay(socket))) continue;
    const limit = parser.state === 'head' ? 'headersTimeout' : 'requestTimeout';
    if (ms - awaitedSince >= LIMITS_MS[limit] / 2)
      unmodelled(`a request so slow that the HTTP server's ${limit} may drop it`);
    isTiming = true;
  }
  return isTiming;
}

module.exports = { refuseSlowRequests, setHiddenTimer };
