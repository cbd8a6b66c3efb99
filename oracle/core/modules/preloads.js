'use strict';
// --import. Node imports each preload in turn, and then takes the program through the same loader,
// so that even a CommonJS program runs within a promise job.

const host = require('../../engine/host');
const { life } = require('../lifecycle');
const { Step, handlers, onStep } = require('../steps');
const esm = require('./esm');
const { raiseSoon } = require('./esm-entry');
const { afterLoaderJobs } = require('./loader-jobs');

const { then } = Promise.prototype;

/** @param {() => void} start Of a CommonJS program. */
function startScript(start) {
  const run = () => {
    try {
      start();
    } catch (error) {
      raiseSoon(error, 2);
    }
    host.runJobs();
  };
  require('./lexer').afterLexer(run, false);
}

/**
 * Returns the import() of a module in the working directory.
 * @param {string} referrer
 * @returns {(specifier: string) => Promise<unknown>}
 */
function importerFor(referrer) {
  const module = host.compileModule('export const load = (name) => import(name);', referrer);
  host.evaluateModule(module);
  return Reflect.get(host.moduleNamespace(module), 'load');
}

/**
 * @param {string[]} specifiers
 * @param {() => void} startEntry
 */
function importInTurn(specifiers, startEntry) {
  if (specifiers.length > 1 && !host.has('preloads_take_turns'))
    host.undecided('more than one --import is not modelled for this Node release');
  const referrer = `${host.directory()}/[--import]`;
  // An entry that is an ES module has been compiled by now, with all that it imports.
  const start = require('./graph').modules.size > 0 ? startEntry : () => startScript(startEntry);
  for (const specifier of specifiers) {
    const name = esm.resolve(specifier, referrer);
    if (name === Object(host.realPath(host.entry())).path)
      host.undecided('an --import of the program itself is not modelled');
  }
  const load = importerFor(referrer);
  /** @param {unknown} error */
  const fail = (error) => {
    life.awaiting = false;
    raiseSoon(error, 1);
  };
  /** @param {number} index */
  const proceed = (index) => {
    const isPreload = index < specifiers.length;
    life.awaiting = isPreload && host.has('unsettled_preload_fails');
    if (isPreload) then.call(load(specifiers[index]), () => proceed(index + 1), fail);
    else afterLoaderJobs(1, '--import', start);
  };
  proceed(0);
  host.runJobs();
}

/** @param {string[]} specifiers */
function runBeforeEntry(specifiers) {
  const startEntry = handlers[Step.MAIN];
  onStep(Step.MAIN, () => importInTurn(specifiers, () => startEntry(0)));
}

module.exports = { runBeforeEntry };
