'use strict';
// How the process ends.

const host = require('../engine/host');
const library = require('../engine/library');
const { compareWithOriginals } = require('../engine/patches');
const { unmodelled } = require('../engine/unmodelled');
const { out } = require('./output');
const { progress } = require('./steps');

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

module.exports = { life, emit, emitExit, exit, terminate };
