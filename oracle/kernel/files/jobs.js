'use strict';
// Runs file-system work, at once or on the thread pool. A failure takes the same way back as a
// result (fs-errors-in-poll), and a later call sees what a finished one did (fs-chained-calls).
//
// A job makes its system calls at unknown moments between its submission and its callback. They are
// put off for as long as nothing could tell. Before an access that conflicts with a job in flight,
// the search tries both: the job has made its next call, or it has not (fs-jobs-race).

const host = require('../../engine/host');
const { disk } = require('../../core/modules/source');
const pool = require('../../core/pool');
const { Slots } = require('../../core/slots');
const { thisStep } = require('../../core/steps');
const overlay = require('./overlay');

const { Route } = pool;

/** Where steps pause: before a trip's first call, before a further one, and when the trip ends. */
const TRIP = 0;
const CALL = 1;
const BACK = 2;

/**
 * @template T
 * @typedef {Generator<number, T, void>} Steps
 */

/**
 * A path or an inode, which covers everything below it, or an open file's own state.
 * @typedef {string | object} Place
 */

/**
 * @template [T=unknown]
 * @typedef {object} Work
 * @property {(work: Work<T>) => Steps<T>} steps
 * @property {() => T} [call] All that the steps do, if that is one system call.
 * @property {Place[]} reads
 * @property {Place[]} writes
 * @property {boolean} [rehearsable] Nothing that the program does between its trips affects them,
 *   and they change nothing but the overlay, so all of them can be booked at once.
 * @property {string} [indivisible] What it is, if the steps are too coarse to be raced with.
 * @property {boolean} [mayTakeMore] Node may make more trips than the steps do.
 */

/** Of the trip that steps have just paused before. */
let nextRoute = Route.POOL;

/**
 * One trip that makes one system call.
 * @template T
 * @param {() => T} call
 * @param {number} [route] Where libuv sends the call if it has an io_uring. For some calls that
 *   depends on its version and on the kernel's.
 * @returns {Steps<T>}
 */
function* trip(call, route = Route.POOL) {
  nextRoute = route;
  yield TRIP;
  try {
    return call();
  } finally {
    yield BACK;
  }
}

/**
 * Makes the calls of several trips in a single one.
 * @template T
 * @param {Steps<T>} steps
 * @returns {Steps<T>}
 */
function* inOneTrip(steps) {
  try {
    for (let step = steps.next(), pause = TRIP; ; step = steps.next()) {
      if (step.done) return step.value;
      if (step.value === BACK) continue;
      nextRoute = Route.POOL;
      yield pause;
      pause = CALL;
    }
  } finally {
    yield BACK;
  }
}

/**
 * Work that is one system call.
 * @template T
 * @param {Place[]} reads
 * @param {Place[]} writes
 * @param {() => T} call
 * @param {number} [route]
 * @returns {Work<T>}
 */
function single(reads, writes, call, route) {
  return { reads, writes, call, steps: () => trip(call, route) };
}

/** @type {(place: Place) => boolean} */
const hasPath = (place) => typeof place === 'string' || place instanceof overlay.Inode;

/** @param {any} place One that has a path. */
const spell = (place) => (typeof place === 'string' ? overlay.canonical(place) : place.path);

/**
 * @param {string} outer
 * @param {string} inner
 */
const covers = (outer, inner) => outer === '/' || `${inner}/`.startsWith(`${outer}/`);

/**
 * @param {any} a
 * @param {any} b
 */
function overlaps(a, b) {
  if (!hasPath(a) || !hasPath(b)) return a === b;
  if (a.kind === 'file' && b.kind === 'file' && a.name !== b.name) return false;
  const [first, second] = [spell(a), spell(b)];
  return covers(first, second) || covers(second, first);
}

/**
 * @param {Work<any>} writer
 * @param {Work<any>} other
 */
function disturbs(writer, other) {
  for (const written of writer.writes) {
    for (const place of other.reads) if (overlaps(written, place)) return true;
    for (const place of other.writes) if (overlaps(written, place)) return true;
  }
  return false;
}

/** @type {Slots<Job>} */
const inFlight = new Slots();
/** @type {Record<number, Job>} Those among them that write, by the same ids. */
const writers = Object.create(null);
let writerCount = 0;

/** @param {Work<any>} work */
function rivalsOf(work) {
  const candidates = Object.values(work.writes.length > 0 ? inFlight.byId : writers);
  // A further trip starts in a poll phase, so not in the callback that made the call.
  for (const job of candidates) if (thisStep() !== job.begunIn) job.startBookedTrip();
  return candidates.filter(
    (job) => job.canCall && (disturbs(job.work, work) || disturbs(work, job.work)),
  );
}

/** @param {Work<any>} work About to make a call, which other jobs may come before. */
function letRivalsCall(work) {
  while (writerCount > 0 || work.writes.length > 0) {
    const rivals = rivalsOf(work);
    if (rivals.length === 0) return;
    const coarse = work.indivisible ?? rivals.find((job) => job.work.indivisible)?.work.indivisible;
    if (coarse) host.doubt(`a race with ${coarse} is not modelled`);
    const first = rivals.find(() => host.either());
    if (!first) return;
    first.call();
  }
}

disk.race = (path) => void (writerCount > 0 && runNow(single([path], [], () => {})));

class Job {
  /**
   * @param {Work<any>} work
   * @param {number} booked The trips that the model has been asked for.
   */
  constructor(work, booked) {
    this.work = work;
    this.steps = work.steps(work);
    this.booked = booked;
    /** @type {number[]} One for each trip that has begun. */
    this.routes = [];
    this.begunIn = thisStep();
    this.calling = false;
    /** @type {number | undefined} Unset once the steps have ended. */
    this.pause = undefined;
    /** @type {unknown} */
    this.error = null;
    /** @type {unknown} */
    this.value = undefined;
    this.resume();
  }

  resume() {
    this.pause = undefined;
    try {
      const step = this.steps.next();
      if (step.done) this.value = step.value;
      else this.pause = step.value;
    } catch (error) {
      this.error = error;
    }
    if (this.pause === TRIP) this.routes.push(nextRoute);
    nextRoute = Route.POOL;
  }

  get canCall() {
    return !this.calling && (this.pause === TRIP || this.pause === CALL);
  }

  call() {
    this.calling = true;
    letRivalsCall(this.work);
    this.calling = false;
    this.resume();
  }

  startBookedTrip() {
    if (this.pause === BACK && this.routes.length < this.booked) this.resume();
  }

  finishBookedTrips() {
    for (this.startBookedTrip(); this.canCall; this.startBookedTrip()) this.call();
    if (this.pause === BACK) this.resume();
  }
}

/** @param {Work<any>} work */
function foreseeRoutes(work) {
  return overlay.rehearse(() => {
    const job = new Job({ ...work, reads: [], writes: [] }, Infinity);
    while (job.pause !== undefined) job.resume();
    return job.routes;
  });
}

/**
 * @template T
 * @param {Work<T>} work
 * @param {boolean} [isAlone] Whether it is known that nothing can race with it.
 * @returns {T}
 */
function runNow(work, isAlone = inFlight.size === 0) {
  if (isAlone && work.call) return work.call();
  for (const steps = isAlone && work.steps(work); steps; ) {
    const step = steps.next();
    if (step.done) return step.value;
  }
  const job = new Job(work, Infinity);
  job.finishBookedTrips();
  if (job.error) throw job.error;
  return /** @type {T} */ (job.value);
}

/**
 * @template T
 * @param {Work<T>} work
 * @param {(error: unknown, value: T) => void} done
 */
function runOnPool(work, done) {
  // Looked up now, so that a directory's entries do not record which job ended first.
  for (const place of [...work.reads, ...work.writes]) if (typeof place === 'string') spell(place);
  // Trips that are booked together cost the search one step, whatever happens between them.
  const foreseeable = work.rehearsable && rivalsOf(work).length === 0;
  const job = new Job(work, 0);
  const [place] = /** @type {any[]} */ (work.reads.length > 0 ? work.reads : work.writes);
  const id = inFlight.add(job, place?.jobId);
  const writes = work.writes.length > 0;
  if (writes) writers[id] = job;
  writerCount += +writes;
  const flags = work.mayTakeMore ? 0 : pool.Job.HOLDS_PLACE;
  /** @param {number[]} routes */
  const proceed = (routes) => {
    if (job.pause === undefined) {
      if (job.routes.length < job.booked)
        host.doubt('a race that cuts a file call short is not modelled');
      inFlight.retire(id);
      delete writers[id];
      writerCount -= +writes;
      done(job.error, /** @type {T} */ (job.value));
      return;
    }
    job.booked += routes.length;
    const next = () => {
      job.finishBookedTrips();
      proceed(job.routes.slice(-1));
    };
    pool.submitFileCalls(routes, next, flags, id);
  };
  proceed(foreseeable ? foreseeRoutes(work) : job.routes.slice(-1));
}

module.exports = { Route, inOneTrip, runNow, runOnPool, single, trip };
