'use strict';
// Finds and compiles ES modules. A module's name is a real path, a data: URL, or node: and a name.

const { compileFile } = require('../../engine/syntax/compile');
const host = require('../../engine/host');
const builtins = require('./builtins');
const commonjs = require('./commonjs');
const { declaredFormat, directoryOf, readImported } = require('./source');

/** @typedef {import('../../engine/host').Module} Module */

/** Names the stand-in through which import() comes back to the library. */
const DYNAMIC = 'import():';

/** The export of a built-in module that stands for its namespace. */
const NAMESPACE = '"every member"';

/**
 * What has been compiled, by name.
 * @type {Map<string, { module: Module, format: string }>}
 */
const compiled = new Map();

let hasStarExport = false;

/** @type {import('./graph').Graph} */
const links = new Map();

/**
 * The entry and what import() has evaluated, by name.
 * @type {Map<string, Promise<void>>}
 */
const evaluations = new Map();

/** The name of the module whose evaluation began last. */
let latestRoot = '';

/**
 * The keys of `evaluations`, and all that they import. Node has finished loading them.
 * @type {Set<string>}
 */
const loaded = new Set();

/** @type {Map<string, () => Module>} */
const standIns = new Map();

/**
 * @param {string} specifier
 * @param {string} referrer
 */
function resolve(specifier, referrer) {
  const builtin = builtins.nameOf(specifier);
  if (builtin !== undefined) return `node:${builtin}`;
  if (specifier.startsWith('data:')) return specifier;
  let path = specifier.startsWith('file://') ? specifier.slice('file://'.length) : specifier;
  if (!path.startsWith('/')) path = `${directoryOf(referrer)}/${path}`;
  const found = /[?#]/.test(specifier) ? undefined : commonjs.asFile(unescapeUrl(path, specifier));
  return found ?? host.undecided(`an import of ${specifier}, which is no file, is not modelled`);
}

/**
 * @param {string} path
 * @param {string} specifier Its end, which may have %-escapes.
 */
function unescapeUrl(path, specifier) {
  return specifier.includes('%') ? decodeURIComponent(path) : path;
}

/**
 * @param {string} specifier
 * @param {string} referrer
 * @param {boolean} isDynamic
 */
function resolveImport(specifier, referrer, isDynamic) {
  if (!isDynamic) {
    const imported = resolve(specifier, referrer);
    links.get(referrer)?.imports.push(imported);
    return imported;
  }
  const name = `${DYNAMIC}${standIns.size}`;
  standIns.set(name, () => require('./dynamic-import').standIn(name, resolve(specifier, referrer)));
  return name;
}

/**
 * @param {Record<string, unknown>} meta
 * @param {string} name
 */
function describe(meta, name) {
  const { lazy } = require('../../engine/members');
  const { lacks } = require('../../engine/unmodelled');
  if (name.startsWith('data:')) meta.url = name;
  else lazy(meta, 'url', () => require('../../engine/library').require('url').pathToFileURL(name).href);
  lacks(meta, 'import.meta', 'resolve main');
  for (const [key, value] of [['filename', name], ['dirname', directoryOf(name)]])
    lazy(meta, key, () => (host.has('meta_has_paths') ? value : undefined));
}

/**
 * A real namespace would answer undefined for a member of a built-in module that is not modelled.
 * Such imports are turned to the export that holds builtins.namespaceOf().
 * @param {string} source
 */
function guardNamespaces(source) {
  if (!source.includes('*')) return source;
  const declaration = /((?:^|;)\s*import\s*(?:[\w$]+\s*,\s*)?)\*(\s*as\s+[\w$]+)(\s+from\s*['"]([^'"]+))/gm;
  return source.replace(declaration, (whole, start, binding, from, specifier) =>
    builtins.nameOf(specifier) === undefined ? whole : `${start}{ ${NAMESPACE} ${binding} }${from}`,
  );
}

/**
 * @param {string} name
 * @param {string} source
 */
function compile(name, source) {
  links.set(name, { source, imports: [] });
  const module = compileFile(guardNamespaces(source), name, true, host.compileModule);
  if (/\bexport\s*\*/.test(source)) hasStarExport = true;
  if (source.includes('meta')) describe(host.moduleMeta(module), name);
  compiled.set(name, { module, format: 'module' });
  return module;
}

/**
 * A module that exports a value, and some of its members by name.
 * @param {string} name
 * @param {string} format
 * @param {() => unknown} evaluate
 * @param {string[]} members
 * @param {(value: any, key: string) => unknown} memberOf
 */
function wrap(name, format, evaluate, members, memberOf) {
  const keys = members.filter((key) => key !== 'default').map((key) => JSON.stringify(key));
  const bindings = keys.map((key, i) => `const $${i} = import.meta.memberOf(value, ${key});
    export { $${i} as ${key} };`);
  if (format === 'builtin')
    bindings.push(`const all = import.meta.namespaceOf(value); export { all as ${NAMESPACE} };`);
  const source = `const value = import.meta.evaluate(); export default value; ${bindings.join('')}`;
  const module = host.compileModule(source, name);
  Object.assign(host.moduleMeta(module), { evaluate, memberOf, namespaceOf: builtins.namespaceOf });
  compiled.set(name, { module, format });
  return module;
}

/** @param {string} url */
function sourceOfDataUrl(url) {
  const match = /^data:(?:text|application)\/javascript(?:;charset=utf-8)?(;base64)?,([^?#]*)$/.exec(url);
  if (!match) return host.undecided('a data: URL that is not plainly JavaScript is not modelled');
  if (!match[1]) return decodeURIComponent(match[2]);
  return require('../../engine/library').require('buffer').Buffer.from(match[2], 'base64').toString();
}

/**
 * @param {string} path
 * @param {string} source
 */
function isCommonJs(path, source) {
  const format = declaredFormat(path);
  if (format !== undefined) return format === 'commonjs';
  try {
    commonjs.compile(path, source);
    return true;
  } catch {
    return !host.has('module_syntax_is_detected');
  }
}

/**
 * @param {string} name
 * @param {unknown} [attributes]
 * @returns {Module}
 */
function loadImport(name, attributes) {
  const standIn = standIns.get(name);
  if (standIn) return standIn();
  if (name.startsWith('node:')) {
    const exports = builtins.use(name.slice('node:'.length));
    const members = Object.keys(exports);
    return wrap(name, 'builtin', () => exports, members, Reflect.get);
  }
  if (attributes !== undefined || (!name.startsWith('data:') && !/\.[cm]?js$/.test(name)))
    host.undecided(`an import of ${name}, as anything but JavaScript, is not modelled`);
  try {
    if (name.startsWith('data:')) return compile(name, sourceOfDataUrl(name));
    const source = readImported(name);
    if (!isCommonJs(name, source)) return compile(name, source);
    const { memberOf, namesOf } = require('./commonjs-exports');
    const run = () => require('./commonjs-import').run(name, latestRoot);
    return wrap(name, 'commonjs', run, namesOf(name, source), memberOf);
  } catch (error) {
    return host.undecided(require('./source').describeSyntaxError(name, error));
  }
}

/** @type {(name: string) => Module} */
const moduleOf = (name) => /** @type {any} */ (compiled.get(name)).module;

/** @param {string} name Of a module. If it has been started already, nothing runs. */
const evaluationOf = (name) => host.evaluateModule(moduleOf(name));

/** @param {string} name Of a module. It counts too, beside all that it imports. */
function stillToLoad(name) {
  const found = new Set(loaded.has(name) ? [] : [name]);
  for (const each of found) {
    for (const other of links.get(each)?.imports ?? []) if (!loaded.has(other)) found.add(other);
  }
  return [...found];
}

/**
 * Runs a module and all that it imports, as far as their first awaits.
 * (esm-evaluation-order)
 * @param {string} name
 */
function evaluate(name) {
  if (evaluations.size > 0 && !host.has('waiting_modules_keep_order'))
    require('./async-order').doubtOvertaking(links, name, evaluations, evaluationOf);
  if (commonjs.failed.size > 0)
    require('./commonjs-import').beforeEvaluation(links, name, evaluations.has(name));
  for (const each of stillToLoad(name)) loaded.add(each);
  latestRoot = name;
  if (hasStarExport) require('./export-cycles').doubtExportCycles(links);
  // Only a later evaluation can fail without a rejection of its own, and be given an older one.
  const older = new Set(evaluations.size > 0 ? require('../rejections').outstanding().keys() : []);
  /** @type {Promise<void>} */
  let done;
  try {
    done = evaluationOf(name);
  } catch (error) {
    return host.undecided(`an import does not link in the oracle: ${Object(error).message}`);
  }
  evaluations.set(name, done);
  if (host.promiseState(done)?.[0] !== 'fulfilled')
    require('./body-promises').watch(links, name, done, older);
  return done;
}

/** @param {string} name Of a module that has been evaluated. */
function namespaceOf(name) {
  const namespace = host.moduleNamespace(moduleOf(name));
  return Reflect.get(namespace, JSON.parse(NAMESPACE)) ?? namespace;
}

module.exports = {
  compile,
  compiled,
  evaluate,
  loadImport,
  namespaceOf,
  resolveImport,
  stillToLoad,
};
