'use strict';
// Loads the program, and starts it.

const host = require('../../engine/host');
const { Step, onStep } = require('../steps');
const commonjs = require('./commonjs');
const { declaredFormat, describeSyntaxError, readAhead, readSource } = require('./source');

/** @type {() => void} */
let start;

/** @type {() => void} A preload runs before Node reads the program, and may change it. */
let recheck;

/** @param {string} given */
function findEntry(given) {
  const found = host.realPath(given);
  if (typeof found !== 'string') return found.path;
  return host.invalid(`${given}: ${found === 'ENOENT' ? 'no such file' : found}`);
}

/**
 * @param {string} path
 * @param {string} source
 * @param {unknown} scriptError Why it is not CommonJS, if that was tried.
 */
function loadAsModule(path, source, scriptError) {
  try {
    start = require('./esm-entry').prepare(path, source, () => recheck());
  } catch (error) {
    // The error that comes later in the file is the one that the author meant.
    const line = (/** @type {any} */ thrown) => thrown?.lineNumber ?? 0;
    const meant = line(scriptError) > line(error) ? scriptError : error;
    host.invalid(describeSyntaxError(host.entry(), meant));
  }
  if (scriptError !== undefined && !host.has('module_syntax_is_detected'))
    host.invalid(
      `${describeSyntaxError(host.entry(), scriptError)}; this Node release runs the file as ` +
        'CommonJS unless it is named .mjs or its package.json has "type": "module"',
    );
}

function load() {
  const path = findEntry(host.entry());
  let source = readSource(path, (problem) => host.invalid(`${host.entry()}: ${problem}`));
  if (host.target !== undefined)
    source = require('../analysis/follow-accumulators').followAccumulators(source);
  const format = declaredFormat(path, host.invalid);
  if (format === 'module') {
    loadAsModule(path, source, undefined);
    return;
  }
  try {
    const run = commonjs.prepareEntry(path, source);
    start = () => (recheck(), run());
  } catch (error) {
    if (format === 'commonjs') host.invalid(describeSyntaxError(host.entry(), error));
    loadAsModule(path, source, error);
  }
}

/** @type {typeof import('./require-module').load} */
commonjs.loaders.module = (path, format) => require('./require-module').load(path, format);
onStep(Step.LOAD, () => ([, recheck] = readAhead(load)));
onStep(Step.MAIN, () => start());
