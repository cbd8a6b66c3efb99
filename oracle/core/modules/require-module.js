'use strict';
// require() of an ES module.

const host = require('../../engine/host');
const { hasOwn } = require('../../engine/intrinsics');
const { withUnknownMessage } = require('../../engine/members');
const { lacks, requireSwitch, unmodelled } = require('../../engine/unmodelled');
const { cache } = require('./cache');
const esm = require('./esm');
const { awaits, importedBy, moduleOf, modules } = require('./graph');
const paths = require('./paths');

/** @param {string} code The arguments only fill the places that each library insists on. */
function failure(code) {
  const error = withUnknownMessage(paths.failure(code, '.js', null, null), code);
  if (host.has('library_26')) lacks(error, code, 'requireStack topLevelAwaitLocations');
  return error;
}

/** @type {(path: string) => any} Returns the namespace. */
function evaluate(path) {
  const [state, reason] = host.promiseState(esm.evaluate(path, true)) ?? [];
  if (state === 'rejected') throw reason;
  return host.moduleNamespace(moduleOf(path));
}

/**
 * @param {string} path Of a file that is declared an ES module, or does not compile as CommonJS.
 * @param {string | undefined} format
 */
function load(path, format) {
  require('../../engine/setup').reach('required-module');
  const canLoad = host.has('require_loads_modules');
  if (!/\.m?js$/.test(path) || format === 'commonjs' || (!format && !canLoad))
    unmodelled(`require() of ${path}, which is not valid CommonJS,`);
  requireSwitch(canLoad ? 'require_of_module_is_settled' : 'all_apis_are_modelled', 'require(esm)');
  if (!canLoad) throw failure('ERR_REQUIRE_ESM');

  const { formats, isShared } = esm.load(path);
  const names = [path, ...importedBy([path])];
  const isRunning = (/** @type {string} */ name) =>
    host.moduleIsRunning(moduleOf(name)) || (name !== path && cache[name]?.loaded === false);
  if (isShared || names.some(isRunning)) unmodelled('require() of a module that is being loaded');
  if (!formats.includes('missing') && names.some(awaits)) throw failure('ERR_REQUIRE_ASYNC_MODULE');
  if (formats.length > 0 && require('./dynamic-import').isStarting())
    host.doubt('require() of an ES module just after an import() is not modelled');

  const namespace = evaluate(path);
  if (hasOwn(namespace, 'module.exports')) return namespace['module.exports'];
  if (!hasOwn(namespace, 'default') || hasOwn(namespace, '__esModule')) return namespace;
  const from = `from ${JSON.stringify(require('./resolve').urlOf(path))};`;
  const facade = `export * ${from} export { default } ${from} export const __esModule = true;`;
  const name = `require():${modules.size}`;
  esm.compile(name, facade);
  return evaluate(name);
}

module.exports = { load };
