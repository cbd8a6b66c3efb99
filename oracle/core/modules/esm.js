'use strict';
// Compiles and evaluates ES modules.

const { compileFile } = require('../../engine/syntax/compile');
const host = require('../../engine/host');
const { fromEntries } = require('../../engine/intrinsics');
const library = require('../../engine/library');
const { lazy } = require('../../engine/members');
const setup = require('../../engine/setup');
const { requireSwitch, unmodelled } = require('../../engine/unmodelled');
const { reserve, reserved } = require('./cache');
const commonjs = require('./commonjs');
const { doubtExportCycles, moduleOf, modules, recordOf, stillToLoad, synthesize } =
  require('./graph');
const { checkFileLoad, doubtWarningListeners } = require('./hooks');
const { forImport, locate, urlOf } = require('./resolve');
const { declaredFormat, directoryOf, readImported, scopeOf } = require('./source');

const reject = Promise.reject.bind(Promise);

/** @typedef {import('./graph').ModuleRecord} ModuleRecord */
/** @typedef {Record<string, string> | undefined} Attributes */

/** @type {Map<string, Promise<void>>} The entry, and what import() and require() have evaluated. */
const evaluations = new Map();

/** @type {string | undefined} The module whose evaluation began last, unless require() began it. */
let latestRoot;

/**
 * Gives a name even to what is not found, since an error must wait until that would be evaluated.
 * @type {(specifier: string, referrer: string) => string}
 */
function resolve(specifier, referrer) {
  try {
    return forImport(specifier, referrer);
  } catch (/** @type {any} */ error) {
    if (!error.code) throw error;
    const name = `missing:${modules.size}`;
    synthesize(name, 'missing', [], () => {}).error = error;
    return name;
  }
}

/** @type {(specifier: string, referrer: string) => string} */
function resolveImport(specifier, referrer) {
  const name = resolve(specifier, referrer);
  recordOf(referrer).imports.push(name);
  return name;
}

/** @type {(name: string, attributes: Attributes) => void} */
function checkAttributes(name, attributes) {
  const isJson = name.endsWith('.json');
  if (isJson || attributes) requireSwitch('json_modules_are_stable', 'an import with attributes');
  if (`${Object.entries(attributes ?? {})}` !== (isJson ? 'type,json' : ''))
    unmodelled(`an import of ${name} with missing or wrong attributes`);
}

/** @type {(meta: object, name: string, isMain: boolean) => void} */
function describe(meta, name, isMain) {
  /** @type {(key: string, switchName: string, value: unknown) => unknown} */
  const add = (key, switchName, value) => host.has(switchName) && lazy(meta, key, () => value);
  if (name.startsWith('/')) add('dirname', 'meta_has_paths', directoryOf(name));
  if (name.startsWith('/')) add('filename', 'meta_has_paths', name);
  add('main', 'meta_has_main', isMain);
  add('resolve', 'meta_has_resolve', function resolve(/** @type {unknown} */ specifier) {
    setup.reach('import.meta.resolve');
    return urlOf(locate(`${specifier}`, name));
  });
  lazy(meta, 'url', () => urlOf(name));
  host.makeOpaque(meta, 'import.meta');
}

/** @type {(name: string, source: string, isMain?: boolean) => ModuleRecord} */
function compile(name, source, isMain = false) {
  const record = /** @type {any} */ ({ format: 'module', imports: [] });
  modules.set(name, record);
  record.module = compileFile(source, name, true, host.compileModule);
  const isOwnFile = name.startsWith('/') && !name.includes('/node_modules/');
  if (isOwnFile && !declaredFormat(name) && scopeOf(name))
    doubtWarningListeners('a package.json without a type');
  describe(host.moduleMeta(record.module), name, isMain);
  return record;
}

/** @param {string} url */
function sourceOfDataUrl(url) {
  const form = /^data:(?:text|application)\/javascript(?:;charset=utf-8)?(;base64)?,([^?#]*)$/;
  const [, isBase64, text] = form.exec(url) ?? unmodelled('such a data: URL');
  if (!isBase64) return decodeURIComponent(text);
  return library.require('buffer').Buffer.from(text, 'base64').toString();
}

/** @param {string} path */
function loadFile(path) {
  checkFileLoad(true);
  if (path.endsWith('.json')) {
    reserve(path);
    const value = commonjs.load(path);
    reserved.add(path); // Node may not have come to it yet.
    return synthesize(path, 'json', ['default'], (bind) => {
      reserved.delete(path);
      bind({ default: value });
    });
  }
  if (!/\.[cm]?js$/.test(path)) unmodelled(`an import of a file like ${path}`);
  const [format, source] = [declaredFormat(path), readImported(path)];
  const isModule = format
    ? format === 'module'
    : !commonjs.tryCompile(path, source) && host.has('module_syntax_is_detected');
  if (isModule) return compile(path, source);
  const { memberOf, namesOf } = require('./commonjs-exports');
  const keys = namesOf(path);
  return synthesize(path, 'commonjs', keys, (bind) => {
    const exports = require('./commonjs-import').run(path, latestRoot);
    bind(fromEntries(keys.map((key) => [key, memberOf(exports, key)])));
  });
}

/** @type {(name: string) => import('../../engine/host').Module} */
function loadImport(name) {
  if (name.startsWith('node:')) return require('./builtin-import').load(name).module;
  try {
    return (name.startsWith('/') ? loadFile(name) : compile(name, sourceOfDataUrl(name))).module;
  } catch (error) {
    return host.undecided(require('./source').describeSyntaxError(name, error));
  }
}

/**
 * Compiles a module if need be, and tells the formats of what Node must still load for it.
 * It is shared if some of that was compiled before, for an import that has not been evaluated.
 * @param {string} name
 */
function load(name) {
  const known = new Set(modules.keys());
  if (!known.has(name)) loadImport(name);
  const names = stillToLoad(name).filter((each) => !each.startsWith('data:'));
  const isShared = names.some((each) => each.startsWith('/') && known.has(each));
  return { formats: names.map((each) => recordOf(each).format), isShared };
}

/**
 * Does for new modules what Node does before it runs any of them.
 * @param {string[]} names
 */
function link(names) {
  let hasStar = false;
  for (const name of names) {
    const { format, imports, module } = recordOf(name);
    if (format === 'builtin') host.evaluateModule(module);
    host.moduleRequests(module).forEach(({ attributes, names: taken, passesAll }, i) => {
      const other = recordOf(imports[i]);
      checkAttributes(imports[i], attributes);
      if (passesAll && other.isGuarded) unmodelled(`\`export *\` of ${imports[i]}`);
      other.want?.(passesAll ? ['*'] : taken);
      hasStar ||= passesAll;
    });
    recordOf(name).isLoaded = true;
  }
  if (hasStar) doubtExportCycles(names);
}

/**
 * The error with which a module fails before anything runs, if one of its imports is missing.
 * @param {string} name
 */
function missingUnder(name) {
  const missing = stillToLoad(name).map(recordOf).filter(({ format }) => format === 'missing');
  if (missing.length > 1 || missing[0]?.isTried)
    host.doubt('which error comes of several attempts to import what is missing is not modelled');
  if (missing[0]) missing[0].isTried = true;
  return missing[0]?.error;
}

/**
 * Runs a module and all that it imports, as far as their first awaits (esm-evaluation-order).
 * @type {(name: string, isRequired?: boolean) => Promise<void>}
 */
function evaluate(name, isRequired = false) {
  const failure = missingUnder(name);
  if (failure) {
    const rejected = reject(failure);
    require('../rejections').track(rejected, failure, true);
    return rejected;
  }
  if (evaluations.size > 0 && !host.has('waiting_modules_keep_order'))
    require('./async-order').doubtOvertaking(name, evaluations);
  if (commonjs.failed.size > 0)
    require('./commonjs-import').beforeEvaluation(name, evaluations.has(name));
  link(stillToLoad(name));
  // Only a later evaluation can fail without a rejection of its own, and be given an older one.
  const older = new Set(evaluations.size > 0 ? require('../rejections').outstanding().keys() : []);
  const outerRoot = latestRoot;
  latestRoot = isRequired ? undefined : name;
  /** @type {Promise<void>} */
  let done;
  try {
    done = host.evaluateModule(moduleOf(name));
  } catch (error) {
    return host.undecided(`an import does not link in the oracle: ${Object(error).message}`);
  }
  if (isRequired) latestRoot = outerRoot;
  evaluations.set(name, done);
  if (host.promiseState(done)?.[0] !== 'fulfilled')
    require('./body-promises').watch(name, done, older);
  return done;
}

module.exports = { checkAttributes, compile, evaluate, load, loadImport, resolve, resolveImport };
