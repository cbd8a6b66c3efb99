'use strict';
// Uncaught exceptions.

const host = require('./host');
const { emit, emitExit, life, terminate } = require('./lifecycle');

const LISTENER_THREW = 7;

/** No tick, microtask or beforeExit follows (throw-fatal, throw-emits-exit). */
function die() {
  if (!life.exiting) life.exitCode = 1;
  try {
    emitExit(1);
  } catch {
    // Node has no one left to tell.
  }
  terminate(life.exitCode ?? 1);
}

/**
 * Returns only if a listener handled it.
 * (throw-listener, throw-in-listener, throw-before-drain)
 * @param {unknown} error
 * @param {string} origin
 */
function raise(error, origin) {
  const args = host.has('alarm_per_list') ? [error] : [error, origin];
  let handled = false;
  try {
    if (host.has('has_module_entry')) emit('uncaughtExceptionMonitor', ...args);
    handled = emit('uncaughtException', ...args);
  } catch {
    terminate(LISTENER_THREW);
  }
  if (!handled) die();
  if (host.has('alarm_per_list'))
    host.undecided('going on after an uncaught exception is not modelled for Node 10');
  // Node makes sure of another drain this way (throw-adds-iteration).
  require('./immediates').setImmediate(() => {});
}

module.exports = { raise };
