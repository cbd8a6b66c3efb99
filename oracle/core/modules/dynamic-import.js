'use strict';
// import(). QuickJS would settle it after three jobs. It is given a module that exports `then`
// instead, so that the library can settle it when Node does.

const host = require('../../engine/host');
const { imports } = require('./cache');
const esm = require('./esm');
const { moduleOf, readsInTurn, recordOf } = require('./graph');
const { afterLoaderJobs } = require('./loader-jobs');
const { readAhead } = require('./source');

const { then } = Promise.prototype;

/** @typedef {{ resolve: (namespace: object) => void, reject: (error: unknown) => void }} Caller */

/**
 * The imports whose modules are not yet running, by name.
 * @type {Map<string, Caller[]>}
 */
const loading = new Map();

/** How many of those are waiting only for promise jobs. */
let imminent = 0;

/** How many imports have a stand-in that has not yet called back. */
let starting = 0;

/** How many imported modules are running, or in a top-level await. */
let evaluating = 0;

/**
 * @param {string} name
 * @param {Caller[]} callers
 */
function evaluate(name, callers) {
  /** @param {(caller: Caller) => void} settle */
  const settleAll = (settle) => {
    evaluating--;
    afterLoaderJobs(1, 'import()', () => callers.forEach(settle));
  };
  evaluating++;
  recordOf(name).want?.(['*']);
  const done = esm.evaluate(name);
  if (callers.length > 1) require('./commonjs-import').handleAbandoned(name);
  then.call(
    done,
    () => {
      const namespace = host.moduleNamespace(moduleOf(name));
      // Up to Node 20, a caller in CommonJS can get an error in place of what `then` gives.
      if (Object.hasOwn(namespace, 'then') && !host.has('v8_12_builtins'))
        host.doubt('on this release, the import of a module that exports `then` is not modelled');
      settleAll((caller) => caller.resolve(namespace));
    },
    (error) => {
      // If one imports the other, releases differ on which of the two is rejected first.
      if (evaluating > 1) host.doubt('a failed import() beside a running one is not modelled');
      settleAll((caller) => caller.reject(error));
    },
  );
}

/**
 * @param {string} name
 * @param {Caller} caller
 * @param {Record<string, string>} [attributes]
 */
function begin(name, caller, attributes) {
  starting--;
  esm.checkAttributes(name, attributes);
  if (loading.get(name)?.push(caller)) return;
  const callers = [caller];
  loading.set(name, callers);
  // (dynamic-import-read)
  const [{ formats, isShared }, recheck] = readAhead(() => esm.load(name));
  const finish = () => {
    recheck();
    if (imminent++ > 0) host.undecided('the order of two import() calls at once is not modelled');
    afterLoaderJobs(1, 'import()', () => {
      imminent--;
      loading.delete(name);
      imports.underWay -= callers.length;
      evaluate(name, callers);
    });
  };
  if (isShared && host.has('entry_is_read_in_pool'))
    host.doubt('an import of a file that is being read for another is not modelled');
  const hasText = formats.includes('module') || formats.includes('json');
  const reads = hasText && host.has('entry_is_read_in_pool');
  const waits = formats.includes('commonjs') && require('./lexer').mustWait();
  if ((reads || waits) && loading.size > 1)
    host.doubt('two import() calls at once may share files, which is not modelled');
  if (waits && formats.includes('missing'))
    host.doubt('a missing module beside a CommonJS file is not modelled for this Node release');
  const afterReading = waits ? () => require('./lexer').afterLexer(finish, reads) : finish;
  if (reads) require('../pool').submitRead(afterReading, readsInTurn(name));
  else afterReading();
}

/** @type {Map<string, [specifier: string, referrer: string]>} By the name of the stand-in */
const calls = new Map();

/** @type {(specifier: string, referrer: string) => string} Names the stand-in for a call. */
function resolveImport(specifier, referrer) {
  const name = `import():${calls.size}`;
  calls.set(name, [specifier, referrer]);
  return name;
}

/**
 * @param {string} standInName
 * @param {Record<string, string>} [attributes]
 */
function loadImport(standInName, attributes) {
  const name = esm.resolve(.../** @type {[string, string]} */ (calls.get(standInName)));
  if (!host.has('all_apis_are_modelled')) host.undecided('import() is modelled from Node 18 on');
  require('./hooks').checkAnyLoad();
  starting++;
  imports.underWay++;
  const source = 'export const then = (resolve, reject) => import.meta.begin({ resolve, reject });';
  const module = host.compileModule(source, standInName);
  host.moduleMeta(module).begin = (/** @type {Caller} */ caller) => begin(name, caller, attributes);
  return module;
}

/** Whether an import() is so young that it is not known what it loads. */
const isStarting = () => starting > 0 || host.hasImportJob();

module.exports = { isStarting, loadImport, resolveImport };
