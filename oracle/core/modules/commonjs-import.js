'use strict';
// Runs a CommonJS file for the ES module loader, and models what follows if it throws.

const host = require('../../engine/host');
const commonjs = require('./commonjs');

const { then } = Promise.prototype;

/**
 * The files that threw when they were imported.
 * @type {Set<string>}
 */
const failedImports = new Set();

/**
 * Older releases throw such an error out of the evaluation of the importing module, and leave its
 * promise without a handler until that module is imported again. These are the promises, by name.
 * @type {Map<string, Promise<void>>}
 */
const abandoned = new Map();

/** @param {unknown} error */
async function rejected(error) {
  throw error;
}

/**
 * @param {string} path
 * @param {string} [root] What is being imported: the file, or a module that imports it.
 * @returns {unknown} Its exports.
 */
function run(path, root) {
  // Node's two loaders may share one object for the file, and then it does not run again.
  if (commonjs.failed.has(path)) host.doubt('an import after a failed require() is not modelled');
  try {
    return commonjs.load(path);
  } catch (error) {
    failedImports.add(path);
    if (root && path !== root && host.has('failed_commonjs_is_unhandled'))
      abandoned.set(root, rejected(error));
    throw error;
  }
}

/** @param {string} name Of a module that is imported again. */
function handleAbandoned(name) {
  const promise = abandoned.get(name);
  if (promise) then.call(promise, undefined, () => {});
}

/**
 * An ES module that failed fails all its later importers. After CommonJS, V8 can run them anyway.
 * @param {string} root The module that is about to be evaluated.
 * @param {boolean} isRepeat
 */
function beforeEvaluation(root, isRepeat) {
  handleAbandoned(root);
  const imports = isRepeat ? [] : [...require('./graph').importedBy([root])];
  if (imports.some((name) => failedImports.has(name)))
    host.doubt('a second import of a CommonJS file that threw is not modelled');
}

module.exports = { beforeEvaluation, handleAbandoned, run };
