'use strict';
// The place in the program from which the library has been called.

/**
 * @typedef {object} Site
 * @property {string} [file] Unless it is the program's own.
 * @property {number} [line] Unless none of the program's code is running.
 * @property {boolean} direct No other part of the library lies between.
 * @property {string} [method] The built-in that the program called, if it called one.
 */

const host = require('../../engine/host');

const FRAME = /^ {4}at (.*?) \((?:native|(.*):(\d+):\d+|.*)\)$/;

/** The files that add nothing of Node's own to a call that schedules a callback. */
const GATES = /^loopcheck:(explain\/.*|realm\/boot|core\/(ticks|timers|immediates)|engine\/(builtins\/adjust|members))$/;

const BELOW_HANDLE = /^loopcheck:(explain\/.*|core\/handle)$/;

/** @type {string | undefined} */
let entry;

/** @param {string} name The first to be compiled is the program's own. */
function noteCompiled(name) {
  entry ??= name;
}

/** @type {(stack: string) => Site} */
function siteIn(stack) {
  let direct = true;
  let method;
  for (const frame of stack.split('\n')) {
    const [, name, file, line] = FRAME.exec(frame) ?? [];
    if (name === 'runJobs') break; // What lies below only runs the queue.
    if (file === undefined) {
      method = name;
    } else if (/^(loopcheck|node):/.test(file)) {
      direct &&= GATES.test(file);
      method = undefined;
    } else {
      return { file: file === entry ? undefined : file, line: +line, direct, method };
    }
  }
  return { direct };
}

/**
 * The name of the library's function that has called a method of a Handle.
 * @param {string} stack
 */
function handleCallerIn(stack) {
  const frames = stack.split('\n').map((frame) => FRAME.exec(frame));
  return frames.find((frame) => frame && !BELOW_HANDLE.test(frame[2]))?.[1] ?? '';
}

/**
 * Reading a stack takes several times as long as getting it, so each is read once.
 * @template T
 * @param {(stack: string) => T} read
 */
function ofPresentStack(read) {
  /** @type {Map<string, T>} */
  const known = new Map();
  return () => {
    const stack = host.backtrace();
    const found = known.get(stack) ?? read(stack);
    known.set(stack, found);
    return found;
  };
}

module.exports = {
  callSite: ofPresentStack(siteIn),
  handleCaller: ofPresentStack(handleCallerIn),
  noteCompiled,
};
