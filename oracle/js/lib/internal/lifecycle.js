'use strict';
// How the process ends. It does without the process object, which many programs never touch.

const host = require('./host');
const { Step, onStep } = require('./steps');
const ticks = require('./ticks');

const UNSETTLED_AWAIT = 13;

const life = {
  /** @type {{ emit(name: string, ...args: unknown[]): boolean } | undefined} */
  process: undefined,
  /** @type {number | undefined} */
  exitCode: undefined,
  exiting: false,
  /** The entry module is still in a top-level await. */
  awaiting: false,
};

/** @type {(name: string, ...args: unknown[]) => boolean} */
function emit(name, ...args) {
  return life.process?.emit(name, ...args) ?? false;
}

/**
 * Emits the exit event, unless that has begun.
 * @param {number} code
 */
function emitExit(code) {
  if (life.exiting) return;
  life.exiting = true;
  ticks.close();
  emit('exit', code);
}

/** Microtasks still run after the listeners, and may change the code (exit-microtasks). */
function exitNaturally() {
  let code = life.exitCode ?? 0;
  if (life.awaiting && !host.has('unsettled_await_sets_code')) life.exitCode ??= UNSETTLED_AWAIT;
  else if (life.awaiting && code === 0) life.exitCode = code = UNSETTLED_AWAIT;
  // A process.exit() that an exception cut short has left the flag set, and stops nothing here.
  life.exiting = false;
  let emitted = false;
  try {
    emitExit(code);
    emitted = true;
    host.runJobs();
    ticks.drain();
  } catch (error) {
    require('./uncaught').raise(error, 'uncaughtException');
    if (emitted) host.undecided('going on after an exception in the last drain is not modelled');
  }
  host.exit(life.exitCode ?? 0);
}

onStep(Step.BEFORE_EXIT, () => emit('beforeExit', life.exitCode ?? 0));
onStep(Step.EXIT, exitNaturally);

module.exports = { life, emit, emitExit };
