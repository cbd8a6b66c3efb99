'use strict';
// Work for the thread pool. The model decides in which poll, and in which order, jobs finish.

const host = require('./host');
const { Effect, Step, onStep, nextId } = require('./steps');

/** @type {Map<number, () => void>} */
const inFlight = new Map();

/**
 * Calls `done` from a poll phase, after `trips` trips through the pool, one after another.
 * @param {number} trips At least 1.
 * @param {() => void} done
 */
function submit(trips, done) {
  const id = nextId();
  inFlight.set(id, done);
  host.effect(Effect.JOB, id, trips);
}

/**
 * Node's promise for a job settles a few promise jobs after the trip, by a count that differs
 * between calls and releases. That shows only if an exception has left others waiting.
 */
function aboutToSettle() {
  if (host.hasJobs() || require('./ticks').isQueued())
    host.doubt("the promise jobs between a pool job and its promise's reactions are not modelled");
}

onStep(Step.JOB, (id) => {
  const done = inFlight.get(id);
  inFlight.delete(id);
  done?.();
});

module.exports = { aboutToSettle, submit };
