'use strict';
// How the process ends. It does without the process object, which many programs never touch.

const host = require('./host');
const { out } = require('./output');
const { Step, onStep, progress } = require('./steps');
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
 * Ends the process, and with it any write that still waits for a full pipe.
 * @param {number} code
 * @returns {never}
 */
function terminate(code) {
  progress.afterStep?.();
  host.mayLose(out.pipe.backlog);
  return host.exit(code);
}

/**
 * Emits the exit event, unless that has begun (exit-in-listener).
 * @param {number} code
 */
function emitExit(code) {
  if (life.exiting) return;
  life.exiting = true;
  ticks.close();
  emit('exit', code);
}

/**
 * (await-unsettled, await-unsettled-overrides-zero)
 * @returns {number} What the exit event is told.
 */
function codeOfExitEvent() {
  const code = life.exitCode ?? 0;
  if (!life.awaiting) return code;
  if (!host.has('unsettled_await_overrides_zero')) life.exitCode ??= UNSETTLED_AWAIT;
  else if (code === 0 && host.has('unsettled_await_precedes_exit'))
    return (life.exitCode = UNSETTLED_AWAIT);
  return code;
}

/**
 * Microtasks still run after the listeners, and may change the code (exit-event, exit-code,
 * exit-microtasks). A listener that throws ends them all (exit-listener-throws).
 */
function exitNaturally() {
  out.pipe.mark()(); // An unfinished write would have held the loop.
  const code = codeOfExitEvent();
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
  const isLate = life.awaiting && !life.exitCode && host.has('unsettled_await_overrides_zero');
  if (isLate && host.has('unsettled_await_precedes_exit'))
    host.undecided('an exit listener that clears the code of an unsettled await is not modelled');
  terminate(isLate ? UNSETTLED_AWAIT : (life.exitCode ?? 0));
}

onStep(Step.BEFORE_EXIT, () => emit('beforeExit', life.exitCode ?? 0));
onStep(Step.EXIT, exitNaturally);

module.exports = { life, emit, emitExit, terminate };
