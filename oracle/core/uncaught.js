'use strict';
// Uncaught exceptions.

const host = require('../engine/host');
const library = require('../engine/library');
const { emit, emitExit, life, terminate } = require('./lifecycle');

const NO_HANDLER = 6;
const LISTENER_THREW = 7;

/** @type {((error: unknown) => void) | null} It takes the place of the listeners. */
let capture = null;

/** @param {unknown} callback */
function setUncaughtExceptionCaptureCallback(callback) {
  const { codes } = library.require('internal/errors');
  if (callback !== null && typeof callback !== 'function')
    throw new codes.ERR_INVALID_ARG_TYPE('fn', ['Function', 'null'], callback);
  if (callback && capture) throw new codes.ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET();
  capture = /** @type {any} */ (callback);
}

/**
 * What Node keeps in process._fatalException (throw-listener, throw-before-drain).
 * @param {unknown} error
 * @param {boolean} isRejection
 * @returns {boolean} Whether the process goes on.
 */
function onGlobalUncaughtException(error, isRejection) {
  const origin = isRejection ? 'unhandledRejection' : 'uncaughtException';
  const args = host.has('alarm_per_list') ? [error] : [error, origin];
  if (host.has('has_module_entry')) emit('uncaughtExceptionMonitor', ...args);
  if (capture) {
    capture(error);
  } else if (!emit('uncaughtException', ...args)) {
    // No tick, microtask or beforeExit follows (throw-fatal, throw-emits-exit).
    if (!library.process._exiting) life.exitCode = 1;
    try {
      emitExit(1);
    } catch {
      // Node has no one left to tell.
    }
    return false;
  }
  if (host.has('alarm_per_list'))
    host.undecided('going on after an uncaught exception is not modelled for Node 10');
  // Node makes sure of another drain this way (throw-adds-iteration).
  library.require('timers').setImmediate(() => {});
  return true;
}

/**
 * Returns only if a listener handled it (throw-in-listener).
 * @param {unknown} error
 * @param {string} origin
 */
function raise(error, origin) {
  const { process } = library;
  if (typeof process._fatalException !== 'function') terminate(NO_HANDLER);
  if (process._fatalException !== onGlobalUncaughtException)
    host.doubt('replacing process._fatalException is not modelled');
  let goesOn;
  try {
    goesOn = process._fatalException(error, origin === 'unhandledRejection');
  } catch {
    terminate(LISTENER_THREW);
  }
  if (goesOn === false) terminate(life.exitCode ?? 1);
}

module.exports = {
  hasUncaughtExceptionCaptureCallback: () => capture !== null,
  onGlobalUncaughtException,
  raise,
  setUncaughtExceptionCaptureCallback,
};
