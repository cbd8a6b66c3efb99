'use strict';
// Work for the thread pool, or for io_uring. The model decides in which poll, and in which order,
// jobs finish.

const host = require('../engine/host');
const setup = require('../engine/setup');
const { Slots } = require('./slots');
const { Effect, Step, onStep } = require('./steps');

/** The flags of a job, and the routes of its trips, as oracle/model/protocol.h has them. */
const Job = { HOLDS_PLACE: 1, NEEDS_NO_THREAD: 2, MAY_USE_RING: 4, IS_V8_TASK: 8 };
const Route = { EITHER: 0, POOL: 1, RING: 2 };
const ROUTES_SHIFT = 4;
const MOST_ROUTES = 13;

const DEFAULT_THREADS = 4;
const MOST_THREADS = 1024;

/** Calls that find the ring full go to the pool. */
const RING_ENTRIES = 63;

/** @type {Slots<() => void>} */
const inFlight = new Slots();

let threads = 0;
let hasStarted = false;

/** libuv reads the variable with atoi() into an unsigned number, when it first needs a thread. */
function threadsWanted() {
  const text = setup.variable('UV_THREADPOOL_SIZE');
  if (text === undefined) return DEFAULT_THREADS;
  const wanted = parseInt(text, 10) || 1;
  return wanted < 0 || text.length > 9 ? MOST_THREADS : Math.min(wanted, MOST_THREADS);
}

/**
 * Where it is not known which job started the pool, the largest size covers the others.
 * @param {number} flags
 */
function startPool(flags) {
  if (hasStarted || (flags & Job.NEEDS_NO_THREAD && !(flags & Job.MAY_USE_RING))) return;
  threads = Math.max(threads, threadsWanted());
  hasStarted = !(flags & Job.MAY_USE_RING);
  host.effect(Effect.POOL_START, 0, threads);
}

/**
 * Calls `done` from a poll phase, after `trips` trips, one after another.
 * @param {number} trips At least 1.
 * @param {() => void} done
 * @param {number} [flags] HOLDS_PLACE only if Node makes exactly these trips, first in, first out.
 * @param {number} [wantedId] One that depends less on the history than the next free one does.
 */
function submit(trips, done, flags = 0, wantedId) {
  startPool(flags);
  // One thread fixes the order of all trips, so the model must see each. It has few choices then.
  if (trips > 1 && flags & Job.HOLDS_PLACE && threads === 1) {
    submit(1, () => submit(trips - 1, done, flags), flags);
    return;
  }
  const id = inFlight.add(done, wantedId);
  host.effect(Effect.JOB, id, trips, trips > 1 ? flags & ~Job.HOLDS_PLACE : flags);
}

/** @type {boolean | undefined} */
let ringIsUp;

/** A kernel or a container may refuse the ring that libuv asks for (fs-io-uring). */
function setUpRing() {
  if (!host.has('files_may_use_ring')) return false;
  const wanted = host.variable('UV_USE_IO_URING');
  const isWanted = () =>
    wanted === undefined
      ? host.hasOwnLibuv() || host.has('ring_is_default')
      : Boolean(parseInt(wanted, 10));
  return host.ioUring() ?? (isWanted() && host.either());
}

/**
 * The same for system calls on files, one in each trip.
 * @param {number[]} routes Where each goes if libuv has a ring.
 * @param {() => void} done
 * @param {number} [flags] For when they all go to the pool.
 * @param {number} [wantedId]
 */
function submitFileCalls(routes, done, flags = 0, wantedId) {
  if (routes.every((route) => route === Route.POOL) || !(ringIsUp ??= setUpRing())) {
    submit(routes.length, done, flags, wantedId);
    return;
  }
  const known = inFlight.size < RING_ENTRIES ? routes.slice(0, MOST_ROUTES) : [];
  const packed = known.reduceRight((later, route) => (later << 2) | route, 0);
  const inRing = Job.NEEDS_NO_THREAD | Job.MAY_USE_RING | (packed << ROUTES_SHIFT);
  submit(routes.length, done, inRing, wantedId);
}

/**
 * The least that the module loader does to read a file: open, fstat, read and close.
 * @param {() => void} done
 * @param {number} [files] So many, one after another.
 */
function submitRead(done, files = 1) {
  const routes = [Route.RING, Route.RING, Route.RING, Route.EITHER];
  submitFileCalls(Array(files).fill(routes).flat(), done);
}

/**
 * Node's promise for a job settles a few promise jobs after the trip, by a count that differs
 * between calls and releases. That shows only if an exception has left others waiting.
 */
function aboutToSettle() {
  if (host.hasJobs() || require('./ticks').isQueued())
    host.doubt("the promise jobs between a pool job and its promise's reactions are not modelled");
}

onStep(Step.JOB, (id) => inFlight.retire(id)());

module.exports = { Job, Route, aboutToSettle, submit, submitFileCalls, submitRead };
