'use strict';
// Sets the program's world up, and exports the hooks that the engine calls. The build runs this and
// keeps an image of the heap, so what it loads may depend on the release and on nothing else.

const host = require('./host');
const { Effect, beginStep, endStep, handlers } = require('./steps');
const { isQueued } = require('./ticks');

require('./lifecycle');
require('./modules/entry');
require('../engine/index');
require('../engine/make-methods');
require('./globals');
require('./reflection');
require('./patches').watchBuiltins();

// A run that is explained boots without an image. On older releases, loading withdraws members.
if (!host.explain && host.has('has_newer_members')) require('./warm-up');

/** Follows the boot, or the loading of its image. Only now can the host tell of the setup. */
function applySetup() {
  require('./output').out.open(host.pipeBytes());
  if (require('./setup').hasFlags()) require('./flags');
}

/**
 * @param {number} kind
 * @param {number} id
 * @returns {boolean} Whether ticks or rejections wait for a drain.
 */
function runStep(kind, id) {
  beginStep(kind);
  const handler = handlers[kind];
  try {
    handler(id);
  } catch (error) {
    host.effect(Effect.THREW, 0, 0);
    require('./uncaught').raise(error, 'uncaughtException');
  }
  return endStep(isQueued());
}

module.exports = {
  applySetup,
  runStep,
  /** @type {typeof import('./rejections').track} */
  trackRejection: (promise, reason, isHandled) =>
    require('./rejections').track(promise, reason, isHandled),
  /** @type {typeof import('./modules/esm').resolveImport} */
  resolveImport: (specifier, referrer, isDynamic) =>
    require('./modules/esm').resolveImport(specifier, referrer, isDynamic),
  /** @type {typeof import('./modules/esm').loadImport} */
  loadImport: (name, attributes) => require('./modules/esm').loadImport(name, attributes),
};
