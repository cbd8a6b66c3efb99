'use strict';
// QuickJS runs the body of every module as an async function. If one that has no `await` throws,
// the function's promise is rejected and nothing handles it. Node has no such promise.
// It is the last that is rejected before the evaluation fails with the same reason: at once, or in
// the same promise job if the body had to wait for the top-level await of an import.

const host = require('../../engine/host');
const rejections = require('../rejections');
const { awaits, importedBy, modules } = require('./graph');

/**
 * @typedef {object} Evaluation
 * @property {Promise<void>} done
 * @property {() => boolean} mayOutliveFailure Whether a body can still run once it has failed.
 */

/**
 * Those that are pending or have failed.
 * @type {Evaluation[]}
 */
let evaluations = [];

/**
 * The rejections of the present job, each with the evaluations that were pending at the time.
 * @type {{ promise: object, reason: unknown, pending: Evaluation[] }[]}
 */
let candidates = [];

/** @param {object} promise Its rejection is not to be reported. */
const forget = (promise) => rejections.track(promise, undefined, true);

/** @type {(evaluation: Evaluation) => unknown[]} */
const stateOf = ({ done }) => host.promiseState(done) ?? [];

/** @param {Evaluation} evaluation */
const hasFailed = (evaluation) => stateOf(evaluation)[0] === 'rejected';

/** @type {(reason: unknown) => (evaluation: Evaluation) => boolean} */
const failedWith = (reason) => (each) => hasFailed(each) && Object.is(stateOf(each)[1], reason);

/**
 * Of the modules that await or wait, a failure stops those above it, and those below it have
 * finished. So a body can outlive the failure only if it stands beside the module that failed, if a
 * cycle blurs above and below, or if the failure came before any await had ended.
 * @type {(root: string, failedAtOnce: boolean) => boolean}
 */
function hasBystander(root, failedAtOnce) {
  const names = [...importedBy([root])];
  const awaiting = names.filter(awaits);
  if (awaiting.length === 0) return false;
  const below = new Map(names.map((name) => [name, importedBy([name])]));
  /** @type {(a: string, b: string) => boolean} */
  const reaches = (a, b) => a === b || !!below.get(a)?.has(b);
  const slow = names.filter((name) => awaiting.some((other) => reaches(name, other)));
  const hasNoOrder = failedAtOnce || slow.some((name) => below.get(name)?.has(name));
  const isBystander = (/** @type {string} */ name) =>
    hasNoOrder || slow.some((other) => !reaches(name, other) && !reaches(other, name));
  return slow.some((name) => !awaiting.includes(name) && isBystander(name));
}

function endJob() {
  const batch = candidates.reverse();
  candidates = [];
  /** @type {Set<Evaluation>} */
  const explained = new Set();
  for (const { promise, reason, pending } of batch) {
    const failed = pending.filter(failedWith(reason));
    if (failed.some((each) => !explained.has(each))) forget(promise);
    failed.forEach((each) => explained.add(each));
    const mayHideIt = (/** @type {Evaluation} */ each) =>
      hasFailed(each) && !pending.includes(each) && each.mayOutliveFailure();
    if (rejections.outstanding().has(promise) && evaluations.some(mayHideIt))
      host.doubt('an unhandled rejection beside the modules of a failed import is not modelled');
  }
}

/** @type {(promise: object, reason: unknown) => void} */
function noteRejection(promise, reason) {
  evaluations = evaluations.filter((each) => stateOf(each)[0] !== 'fulfilled');
  const pending = evaluations.filter((each) => stateOf(each)[0] === 'pending');
  if (candidates.push({ promise, reason, pending }) === 1) host.betweenJobs(endJob);
}

/**
 * An evaluation also fails at once if it meets a module that failed before. No body throws then.
 * @type {(done: Promise<void>, reason: unknown, older: Set<object>) => void}
 */
function forgetAtOnce(done, reason, older) {
  forget(done);
  const [promise, found] = [...rejections.outstanding()].at(-1) ?? [];
  if (!promise || older.has(promise) || !Object.is(found, reason)) return;
  forget(promise);
  if (evaluations.some(failedWith(reason)))
    host.doubt('two imports that fail with one and the same value are not modelled');
}

/**
 * @param {string} root
 * @param {Promise<void>} done Its evaluation, which has just begun and has not succeeded.
 * @param {Set<object>} older Promises that were rejected before it began, and so are not its own.
 */
function watch(root, done, older) {
  const [state, reason] = host.promiseState(done) ?? [];
  if (state === 'rejected') forgetAtOnce(done, reason, older);
  /** @type {boolean | undefined} */
  let answer;
  const mayOutliveFailure = () => (answer ??= hasBystander(root, state === 'rejected'));
  evaluations.push({ done, mayOutliveFailure });
  if (modules.size > 1) rejections.observe(noteRejection);
}

module.exports = { watch };
