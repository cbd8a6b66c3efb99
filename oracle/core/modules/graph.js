'use strict';
// The ES modules that have been compiled or made up, and questions about their static imports.
// A module's name is a real path, a data: URL, or node: and a name.

const host = require('../../engine/host');

/**
 * @typedef {object} ModuleRecord
 * @property {import('../../engine/host').Module} module
 * @property {'module' | 'commonjs' | 'json' | 'builtin' | 'missing'} format
 * @property {string[]} imports
 * @property {boolean} [isLoaded] Whether Node has finished loading it.
 * @property {unknown} [error] Why a missing one was not found.
 * @property {boolean} [isTried] Whether that has been thrown.
 * @property {(names: string[]) => void} [want] With `isGuarded`, see builtin-import.js.
 * @property {boolean} [isGuarded]
 */

/** @type {Map<string, ModuleRecord>} By name */
const modules = new Map();

const recordOf = (/** @type {string} */ name) => /** @type {ModuleRecord} */ (modules.get(name));
const moduleOf = (/** @type {string} */ name) => recordOf(name).module;
const awaits = (/** @type {string} */ name) => host.moduleAwaits(moduleOf(name));

/**
 * A module without a source. Its body is given a function that sets the exports from an object.
 * @type {(name: string, format: ModuleRecord['format'], keys: string[],
 *   body: (bind: (values: object) => void) => void) => ModuleRecord}
 */
function synthesize(name, format, keys, body) {
  const quoted = keys.map((key) => JSON.stringify(key));
  const exports = quoted.map((key, i) => `var $${i}; export { $${i} as ${key} };`);
  const copies = quoted.map((key, i) => `$${i} = values[${key}];`);
  const source = `${exports.join('')} import.meta.body((values) => { ${copies.join('')} });`;
  const record = { module: host.compileModule(source, name), format, imports: [] };
  host.moduleMeta(record.module).body = body;
  modules.set(name, record);
  return record;
}

/**
 * All that these modules import, directly or not.
 * @param {string[]} names
 * @param {(name: string) => string[]} importsOf
 */
function importedBy(names, importsOf = (name) => recordOf(name).imports) {
  const reached = new Set(names.flatMap((name) => importsOf(name)));
  for (const name of reached) importsOf(name).forEach((other) => reached.add(other));
  return reached;
}

/** @param {string} name Of a module. It counts too, beside all that it imports. */
function stillToLoad(name) {
  const isNew = (/** @type {string} */ each) => !recordOf(each).isLoaded;
  const others = importedBy([name], (each) => recordOf(each).imports.filter(isNew));
  return [...new Set([name, ...others])].filter(isNew);
}

/**
 * The fewest files that Node reads one after another: it learns of an import only from a source.
 * @param {string} name Of a module that is still to load.
 */
function readsInTurn(name) {
  const left = new Set(stillToLoad(name));
  if ([...left].some((each) => /^(data|missing):/.test(each))) return 1;
  const isRead = (/** @type {string} */ each) => /^(module|json)$/.test(recordOf(each).format);
  /** @type {(level: string[]) => number} */
  function depthFrom(level) {
    const fresh = level.filter((each) => left.delete(each));
    return fresh.some(isRead) ? 1 + depthFrom(fresh.flatMap((each) => recordOf(each).imports)) : 0;
  }
  return depthFrom([name]);
}

/**
 * A name may be re-exported in a circle through `export *`. The standard, and QuickJS, skip that
 * path and look further. V8 can refuse to link.
 * @param {string[]} names
 */
function doubtExportCycles(names) {
  /** @type {(name: string, ...ways: ('passesNames' | 'passesAll')[]) => string[]} */
  function sources(name, ...ways) {
    const requests = host.moduleRequests(moduleOf(name));
    return recordOf(name).imports.filter((_, i) => ways.some((way) => requests[i][way]));
  }
  const onward = (/** @type {string} */ name) => sources(name, 'passesNames', 'passesAll');
  for (const name of names) {
    const stars = sources(name, 'passesNames').filter((each) => sources(each, 'passesAll').length);
    if (importedBy(stars, onward).has(name))
      host.doubt('a cycle of re-exports through `export *` is not modelled');
  }
}

module.exports = {
  awaits,
  doubtExportCycles,
  importedBy,
  moduleOf,
  modules,
  readsInTurn,
  recordOf,
  stillToLoad,
  synthesize,
};
