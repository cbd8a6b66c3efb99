'use strict';
// The place in the program from which the library has been called.

/**
 * @typedef {object} Site
 * @property {string} [file] Unless it is the program's own.
 * @property {number} [line] Unless none of the program's code is running.
 * @property {boolean} direct No other part of the library lies between.
 * @property {string} [method] The built-in that the program called, if it called one.
 */

const NativeError = Error;
const FRAME = /^ {4}at (.*?) \((?:native|(.*):(\d+):\d+|.*)\)$/;

/** The files that add nothing of Node's own to a call that schedules a callback. */
const GATES = /^loopcheck:(explain\/.*|internal\/(boot|ticks|timers|immediates)|engine\/builtins)$/;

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
    } else if (file.startsWith('loopcheck:')) {
      direct &&= GATES.test(file);
      method = undefined;
    } else {
      return { file: file === entry ? undefined : file, line: +line, direct, method };
    }
  }
  return { direct };
}

/** @type {Map<string, Site>} Reading a stack takes several times as long as getting it. */
const known = new Map();

function callSite() {
  const stack = new NativeError().stack ?? '';
  const site = known.get(stack) ?? siteIn(stack);
  known.set(stack, site);
  return site;
}

module.exports = { callSite, noteCompiled };
