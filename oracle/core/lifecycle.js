'use strict';
// How the process ends.

const host = require('../engine/host');
const library = require('../engine/library');
const { compareWithOriginals } = require('../engine/patches');
const { unmodelled } = require('../engine/unmodelled');
const { out } = require('../kernel/output');
const { Step, onStep, progress } = require('./steps');
const ticks = require('./ticks');

const UNSETTLED_AWAIT = 13;

const { process } = library;

/** @type {number | undefined} The last that the program did not set. */
let ownCode;

const life = {
  /** @type {number | undefined} */
  get exitCode() {
    const code = process.exitCode ?? undefined;
    if (code === ownCode) return code;
    host.touch('process.exitCode');
    if (code === undefined || Number.isInteger(code)) return code;
    return unmodelled('an exit code that is no integer');
  },
  set exitCode(code) {
    if ((process.exitCode ?? undefined) !== ownCode) host.touch('process.exitCode');
    process.exitCode = ownCode = code;
  },
  /** The entry module is still in a top-level await. */
  awaiting: false,
};

/** @type {(name: string, ...args: unknown[]) => boolean} */
function emit(...args) {
  return Reflect.apply(process.emit, process, args);
}

/**
 * Ends the process, and with it any write that still waits for a full pipe.
 * @param {number} code
 * @returns {never}
 */
function terminate(code) {
  progress.afterStep?.();
  compareWithOriginals();
  host.mayLose(out.pipe.backlog);
  return host.exit(code);
}

/**
 * Emits the exit event, unless that has begun (exit-in-listener).
 * @param {number} code
 */
function emitExit(code) {
  if (process._exiting) return;
  process._exiting = true;
  emit('exit', code);
}

/**
 * Only the listeners run (exit-explicit).
 * @param {any} code
 */
function exit(code) {
  // Some releases take an undefined argument for none, and some for a code (exit-undefined-code).
  const clears = arguments.length > 0 && (code ?? undefined) === undefined;
  if (clears ? life.exitCode !== undefined && host.has('exit_takes_undefined') : arguments.length)
    life.exitCode = code;
  emitExit(life.exitCode ?? 0);
  process.reallyExit(life.exitCode ?? 0);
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
  process._exiting = false;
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

module.exports = { life, emit, emitExit, exit, terminate };
