'use strict';
// Modules that wait for the same top-level await resume in the order in which they began to wait.
// Older releases of V8 number them from the start again once the latest one has finished, so a
// module that is imported after that can overtake one that is still waiting.

const host = require('../../engine/host');
const { awaits, importedBy, moduleOf } = require('./graph');

/**
 * @param {string} name Of the module that is about to be evaluated.
 * @param {Map<string, Promise<void>>} earlier The evaluations so far, by name.
 */
function doubtOvertaking(name, earlier) {
  const stateOf = (/** @type {Promise<void>} */ done) => host.promiseState(done)?.[0];
  if ([...earlier.values()].every((done) => stateOf(done) === 'pending')) return;
  /** @param {string} state */
  const under = (state) => {
    const roots = [...earlier].filter(([, done]) => stateOf(done) === state).map(([root]) => root);
    return new Set([...roots, ...importedBy(roots)]);
  };
  // A failure leaves its other imports running. Some were never started, so they cannot be asked.
  const [started, abandoned] = [under('pending'), under('rejected')];
  const mayBeRunning = (/** @type {string} */ other) =>
    (started.has(other) || abandoned.has(other)) &&
    awaits(other) &&
    (abandoned.has(other) || stateOf(host.evaluateModule(moduleOf(other))) === 'pending');
  if ([...importedBy([name])].some(mayBeRunning))
    host.doubt('on this release, imports that share a top-level await are not modelled');
}

module.exports = { doubtOvertaking };
