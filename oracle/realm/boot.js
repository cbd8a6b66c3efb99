'use strict';
// Sets the program's world up, and exports the hooks that the engine calls. The build runs this and
// keeps an image of the heap, so what it loads may depend on the library and on nothing else.

const host = require('../engine/host');
const { Effect, beginStep, endStep, handlers } = require('../core/steps');

require('../engine/builtins/start');
require('../engine/builtins/dates').present.read = () => require('../core/clock').dateNow();
require('./bootstrap');
require('./process').finish();
require('./console');
require('../core/modules/entry');
require('../core/natural-exit');
require('./warm-up');

const { compareWithOriginals, patch } = require('../engine/patches');
const { isQueued } = require('../core/ticks');

/** The last part of the boot, which has an image for each release that differs in it. */
function fitToRelease() {
  require('../engine/builtins/adjust');
  require('./globals');
  if (!host.has('all_apis_are_modelled')) require('./deviations').watchStandardStreams();
  require('./standard-streams').whileUnwatched(() => {});
  patch(() => {});
  require('../engine/library').isBooting = false;
}

/** @type {typeof import('../explain/trace/trace') | undefined} */
let trace;

/** Follows the loading of an image. Only now can the host tell of the setup. */
function applySetup() {
  const setup = require('../engine/setup');
  require('../core/output').out.open(host.pipeBytes());
  if (host.explain?.mistake) require('../explain/trace/mistakes').make(host.explain.mistake);
  if (host.explain?.traces) patch(() => (trace = require('../explain/trace/trace')));
  if (setup.hasFlags()) require('./flags');
  require('./process').applySetup();
}

/**
 * @param {number} kind
 * @param {number} id
 * @returns {boolean} Whether ticks or rejections wait for a drain.
 */
function runStep(kind, id) {
  trace?.beginStep(kind, id);
  beginStep(kind);
  const handler = handlers[kind];
  try {
    handler(id);
  } catch (error) {
    host.effect(Effect.THREW, 0, 0);
    require('../core/uncaught').raise(error, 'uncaughtException');
  }
  compareWithOriginals();
  return endStep(isQueued());
}

/** @param {boolean} isDynamic */
const importer = (isDynamic) =>
  isDynamic ? require('../core/modules/dynamic-import') : require('../core/modules/esm');

module.exports = {
  applySetup,
  fitToRelease,
  runStep,
  /** @type {typeof import('../core/rejections').track} */
  trackRejection: (promise, reason, isHandled) =>
    require('../core/rejections').track(promise, reason, isHandled),
  /** @type {(specifier: string, referrer: string, isDynamic: boolean) => string} */
  resolveImport: (specifier, referrer, isDynamic) =>
    importer(isDynamic).resolveImport(specifier, referrer),
  /** @type {typeof import('../core/modules/dynamic-import').loadImport} */
  loadImport: (name, attributes) =>
    importer(name.startsWith('import():')).loadImport(name, attributes),
};
