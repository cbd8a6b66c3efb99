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

onStep(Step.JOB, (id) => {
  const done = inFlight.get(id);
  inFlight.delete(id);
  done?.();
});

module.exports = { submit };
