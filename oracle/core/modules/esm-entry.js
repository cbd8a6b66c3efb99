'use strict';
// An ES module as the program.

const host = require('../../engine/host');
const setup = require('../../engine/setup');
const { life } = require('../lifecycle');
const esm = require('./esm');
const { modules } = require('./graph');

const { then } = Promise.prototype;

/**
 * (esm-entry-throw)
 * @param {unknown} error
 * @param {number} generations
 */
function raiseSoon(error, generations) {
  require('./loader-jobs').afterLoaderJobs(generations, 'an exception from an ES module', () =>
    require('../uncaught').raise(error, 'unhandledRejection'),
  );
}

/**
 * Unless it runs as a script, the body is itself a microtask, so that the microtasks it queues
 * come before its ticks (esm-entry-microtask, esm-entry-synchronous).
 * @param {string} path
 */
function run(path) {
  const done = esm.evaluate(path);
  const [state, reason] = host.promiseState(done) ?? [];
  if (state !== 'pending' && host.has('entry_runs_as_script') && !setup.hasPreloads) {
    if (state === 'rejected') throw reason;
    return;
  }
  if (state === 'rejected') raiseSoon(reason, 2);
  if (state === 'pending') {
    if (!host.has('has_top_level_await'))
      host.undecided('this Node release has no top-level await');
    life.awaiting = true;
    const settled = () => (life.awaiting = false);
    then.call(done, settled, (error) => {
      settled();
      raiseSoon(error, 1);
    });
  }
  host.runJobs();
}

/**
 * Nothing else runs meanwhile, unless there is a preload, so one trip stands for all of them.
 * @param {() => void} done
 */
function readInPool(done) {
  const { Route, submitFileCalls, submitRead } = require('../pool');
  const hasCommonJs = [...modules.values()].some(({ format }) => format === 'commonjs');
  const next = hasCommonJs ? () => require('./lexer').afterLexer(done, true) : done;
  if (setup.hasPreloads) submitRead(next);
  else submitFileCalls([Route.EITHER], next);
}

/**
 * (esm-entry-phase)
 * @param {string} path
 * @param {string} source
 * @param {() => void} recheck Is called once Node has read the files.
 * @returns {() => void} Starts it.
 */
function prepare(path, source, recheck) {
  esm.compile(path, source, true);
  const start = () => (recheck(), run(path));
  return () => {
    if (!host.has('has_module_entry')) host.undecided('this Node release has no ES modules');
    if (host.has('entry_is_read_in_pool')) readInPool(start);
    else start();
  };
}

module.exports = { prepare, raiseSoon };
