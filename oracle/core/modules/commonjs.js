'use strict';
// CommonJS modules, and the program's require().

const { compileFile } = require('../../engine/syntax/compile');
const host = require('../../engine/host');
const library = require('../../engine/library');
const { apply, getPrototypeOf, isProxy } = require('../../engine/natives');
const setup = require('../../engine/setup');
const { lacks, requireSwitch, unmodelled } = require('../../engine/unmodelled');
const builtins = require('./builtins');
const { cache, isImporting, reserved, shownCache } = require('./cache');
const { checkAnyLoad, checkFileLoad } = require('./hooks');
const { forRequire, noteMissing } = require('./resolve');
const { declaredFormat, directoryOf, lateShebangs, readImported } = require('./source');

const { validateString } = library.require('internal/validators');
const { parse } = JSON;
const { setPrototypeOf } = Object;

/** @typedef {{ filename: string, exports: any, loaded: boolean, parent: any }} Module */

const PARENT = host.makePrivate(Symbol('parent'));

/** The prototype of every `module`. */
const MODULE = {
  get parent() {
    return /** @type {any} */ (this)[PARENT];
  },

  set parent(value) {
    /** @type {any} */ (this)[PARENT] = value;
  },

  /** @type {(this: any, id: string) => unknown} Every require() goes through it. */
  require(id) {
    validateString(id, 'id');
    if (!this?.filename) unmodelled('module.require() of something that is no module');
    const name = find(id, this);
    if (name.startsWith('/')) return load(name, this);
    if (id in cache) host.doubt('a built-in module in require.cache is not modelled');
    return builtins.expose(name);
  },
};
host.makeOpaque(MODULE, 'Module.prototype');
lacks(MODULE, 'module', 'children paths isPreloading constructor load _compile');

/** @type {Set<string>} The files that have thrown. */
const failed = new Set();

/** The two kinds of module load each other, so entry.js puts require() of an ES module here. */
const loaders = /** @type {{ module: (path: string, format?: string) => unknown }} */ ({});

/** @param {string | symbol} key */
function warnOfMissing(key) {
  const what = `property '${String(key)}' of module exports inside circular dependency`;
  if (key !== '__esModule') library.process.emitWarning(`Accessing non-existent ${what}`);
  return undefined;
}

/** The prototype of the exports of a file in a cycle, until that file has ended. */
const UNFINISHED = new Proxy(/** @type {any} */ ({}), {
  get: (target, key) => (key in target ? target[key] : warnOfMissing(key)),
  getOwnPropertyDescriptor: (_, key) => warnOfMissing(key),
});

/** @type {(value: unknown, prototype: object) => boolean} */
const inherits = (value, prototype) =>
  !!value && !isProxy(value) && getPrototypeOf(Object(value)) === prototype;

/** @type {Module | undefined} */
let main;

/** @type {(path: string, source: string, fail?: (problem: string) => never) => Function} */
function compile(path, source, fail = host.undecided) {
  if (lateShebangs.has(path))
    fail(`${path}:1: Node refuses CommonJS that has a byte order mark before its #! line`);
  const parameters = 'exports, require, module, __filename, __dirname';
  // The \r lets an HTML comment begin the first line, and QuickJS does not count it.
  // Within a conditional, a stray `})` or `},` in the body cannot end the function early.
  const wrapper = `true ? function (${parameters}) {\r${source}\n} : null`;
  return compileFile(wrapper, path, false, host.compileScript);
}

/**
 * @param {Module} module
 * @param {(module: Module) => void} evaluate
 */
function run(module, evaluate) {
  cache[module.filename] = module;
  try {
    evaluate(module);
    module.loaded = true;
    if (inherits(module.exports, UNFINISHED)) setPrototypeOf(module.exports, Object.prototype);
  } finally {
    if (!module.loaded) {
      delete cache[module.filename];
      failed.add(module.filename);
    }
  }
}

/** @type {(path: string, parent?: Module | null) => Module} */
function newModule(path, parent) {
  const module = { id: path, filename: path, path: directoryOf(path), exports: {}, loaded: false };
  if (!host.has('module_has_path')) Reflect.deleteProperty(module, 'path');
  host.makeOpaque(module, 'a module');
  return Object.assign(setPrototypeOf(module, MODULE), { parent });
}

/** @type {(wrapper: Function, module: Module) => void} */
function callWrapper(wrapper, module) {
  const { exports, filename } = module;
  apply(wrapper, exports, [exports, requireFor(module), module, filename, directoryOf(filename)]);
}

/** @type {(path: string, source: string) => Function | undefined} */
function tryCompile(path, source) {
  try {
    return compile(path, source);
  } catch {
    return undefined;
  }
}

/** @param {Module} module */
function evaluateFile(module) {
  const path = module.filename;
  const source = readImported(path);
  if (path.endsWith('.json')) {
    module.exports = parse(source);
    return;
  }
  const format = declaredFormat(path);
  const wrapper = format === 'module' ? undefined : tryCompile(path, source);
  if (wrapper) callWrapper(wrapper, module);
  else module.exports = loaders.module(path, format);
}

/** @param {Module} module */
function guardUnfinished({ exports, filename }) {
  if (require('./graph').modules.get(filename)?.format === 'module')
    unmodelled('a cycle through require() of an ES module');
  const isPlain = inherits(exports, Object.prototype) && !exports.__esModule;
  if (isPlain && host.has('all_apis_are_modelled')) setPrototypeOf(exports, UNFINISHED);
}

/**
 * (require-is-synchronous)
 * @param {string} path A real path.
 * @param {Module} [parent]
 */
function load(path, parent) {
  const known = cache[path];
  if (known !== undefined) {
    if (!known.loaded) guardUnfinished(known);
    return known.exports;
  }
  const wasReserved = reserved.delete(path);
  const module = newModule(path, wasReserved ? undefined : parent);
  if (parent && (isImporting() || (wasReserved && setup.hasPreloads)))
    lacks(module, 'during an import, module', 'parent');
  run(module, evaluateFile);
  return module.exports;
}

/** @type {(specifier: string, module: Module) => string} */
function find(specifier, module) {
  const found = forRequire(specifier, module.filename);
  if (found?.startsWith('node:')) checkAnyLoad();
  else checkFileLoad(false);
  if (found) return found;
  requireSwitch('all_apis_are_modelled', `require() of ${specifier}, which is missing,`);
  noteMissing(specifier, module.filename);
  const requireStack = [];
  for (let at = module; at; at = at.parent) requireStack.push(at.filename);
  const lines = [`Cannot find module '${specifier}'\nRequire stack:`, ...requireStack];
  throw Object.assign(new Error(lines.join('\n- ')), { code: 'MODULE_NOT_FOUND', requireStack });
}

/** @param {Module} module */
function requireFor(module) {
  const own = {
    require: (/** @type {string} */ id) => /** @type {any} */ (module).require(id),
    resolve(/** @type {string} */ request, /** @type {any} */ options) {
      validateString(request, 'request');
      if (options?.paths !== undefined) unmodelled('require.resolve() with paths');
      const name = find(request, module);
      return name.startsWith('/') ? name : request;
    },
  };
  const { require, resolve } = own;
  Object.assign(require, { resolve, main, extensions: null, cache: shownCache });
  lacks(require, 'require', 'extensions');
  lacks(Object.assign(resolve, { paths: null }), 'require.resolve', 'paths');
  return require;
}

/**
 * @param {string} path
 * @param {string} source
 * @returns {() => void} Runs it.
 */
function prepareEntry(path, source) {
  const wrapper = compile(path, source, host.invalid);
  return () => {
    // Under --import the ES module loader makes it, with an id that differs between releases.
    const { hasPreloads } = setup;
    main = Object.assign(newModule(path, hasPreloads ? undefined : null), { id: '.' });
    if (hasPreloads) lacks(main, 'under --import, module', 'id');
    run(main, (module) => callWrapper(wrapper, module));
  };
}

module.exports = { MODULE, failed, load, loaders, newModule, prepareEntry, requireFor, tryCompile };
