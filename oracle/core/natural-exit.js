'use strict';
// What follows once nothing keeps the loop alive.

const host = require('../engine/host');
const { process } = require('../engine/library');
const { emit, emitExit, life, terminate } = require('./lifecycle');
const { out } = require('./output');
const { Step, onStep } = require('./steps');
const ticks = require('./ticks');
const uncaught = require('./uncaught');

const UNSETTLED_AWAIT = 13;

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
  process._exiting = false;
  let emitted = false;
  try {
    emitExit(code);
    emitted = true;
    host.runJobs();
    ticks.drain();
  } catch (error) {
    uncaught.raise(error, 'uncaughtException');
    if (emitted) host.undecided('going on after an exception in the last drain is not modelled');
  }
  const isLate = life.awaiting && !life.exitCode && host.has('unsettled_await_overrides_zero');
  if (isLate && host.has('unsettled_await_precedes_exit'))
    host.undecided('an exit listener that clears the code of an unsettled await is not modelled');
  terminate(isLate ? UNSETTLED_AWAIT : (life.exitCode ?? 0));
}

onStep(Step.BEFORE_EXIT, () => emit('beforeExit', life.exitCode ?? 0));
onStep(Step.EXIT, exitNaturally);
