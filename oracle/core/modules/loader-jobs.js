'use strict';
// Node's module loader takes some promise jobs for each of its steps. How many changes from one
// release to the next, and shows only if the program has jobs of its own waiting meanwhile.

const host = require('../../engine/host');

/** @type {(() => void)[]} */
let waiting = [];

/**
 * Goes on from a promise job, provided that the program's own have ended by then.
 * @param {number} generations The fewest that Node takes. Steps that join an earlier one share its.
 * @param {string} what
 * @param {() => void} step
 */
function afterLoaderJobs(generations, what, step) {
  if (waiting.push(step) > 1) return;
  /** @param {number} left */
  const hop = (left) => host.queueJob(left > 1 ? () => hop(left - 1) : arrive);
  const arrive = () => {
    if (host.hasJobs())
      host.undecided(`${what} races with promise jobs, and Node's count of those is not modelled`);
    const steps = waiting;
    waiting = [];
    for (const next of steps) next();
  };
  hop(generations);
}

module.exports = { afterLoaderJobs };
