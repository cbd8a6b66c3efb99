'use strict';
// CommonJS modules, and the program's require().

const { compileFile } = require('../../engine/syntax/compile');
const { contains } = require('../../engine/syntax/scan');
const host = require('../../engine/host');
const { declaredFormat, directoryOf, readImported, readPackage, statOf } = require('./source');

/**
 * @typedef {{ id: string, filename: string, path: string, exports: any, loaded: boolean }} Module
 */

const OPENING_HTML_COMMENT = /^([ \t]|\/\*([^*\n]|\*(?!\/))*\*\/)*-->/;

/** @type {Record<string, Module>} */
const cache = Object.create(null);

/**
 * The files that have thrown.
 * @type {Set<string>}
 */
const failed = new Set();

/** @type {Module | undefined} */
let main;

/**
 * @param {string} path
 * @param {string} source
 * @returns {Function}
 */
function compile(path, source) {
  const parameters = 'exports, require, module, __filename, __dirname';
  // An HTML comment must begin its line, and the first line is shared with the wrapper.
  const body = contains(source, '-->') ? source.replace(OPENING_HTML_COMMENT, '//') : source;
  // Within a conditional, a stray `})` or `},` in the body cannot end the function early.
  const wrapper = `true ? function (${parameters}) {${body}\n} : null`;
  return compileFile(wrapper, path, false, host.compileScript);
}

/**
 * @param {string} path
 * @returns {string | undefined} The real path, if it names a file.
 */
function asFile(path) {
  const status = statOf(path);
  if (typeof status === 'string' || (status.mode & 0o170000) === 0o040000) return undefined;
  const found = host.realPath(path);
  return typeof found === 'string' ? undefined : found.path;
}

/**
 * @param {string} specifier A path.
 * @param {string} directory
 */
function resolve(specifier, directory) {
  const path = specifier.startsWith('/') ? specifier : `${directory}/${specifier}`;
  /** @param {string} stem */
  const withExtension = (stem) => asFile(stem) ?? asFile(`${stem}.js`) ?? asFile(`${stem}.json`);
  const found =
    withExtension(path) ?? withExtension(`${path}/${readPackage(path)?.main ?? 'index'}`);
  return found ?? host.undecided(`require() of ${specifier}, which is missing, is not modelled`);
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
  } finally {
    if (!module.loaded) {
      delete cache[module.filename];
      failed.add(module.filename);
    }
  }
}

/**
 * @param {string} path
 * @param {Module | null | undefined} parent
 * @returns {Module}
 */
function newModule(path, parent) {
  const module = { id: path, filename: path, path: directoryOf(path), exports: {}, loaded: false };
  if (!host.has('module_has_path')) Reflect.deleteProperty(module, 'path');
  host.makeOpaque(module, 'a module');
  require('../../engine/unmodelled').lacks(module, 'module', 'children paths isPreloading');
  return Object.assign(module, { parent });
}

/**
 * @param {Function} wrapper
 * @param {Module} module
 */
function callWrapper(wrapper, module) {
  const { exports, filename } = module;
  const path = directoryOf(filename);
  const ownRequire = requireFrom(path, module);
  Object.assign(module, { require: ownRequire });
  Reflect.apply(wrapper, exports, [exports, ownRequire, module, filename, path]);
}

/** @param {Module} module */
function evaluateFile(module) {
  const path = module.filename;
  const source = readImported(path);
  if (path.endsWith('.json')) {
    module.exports = JSON.parse(source);
    return;
  }
  /** @type {Function | undefined} */
  let wrapper;
  try {
    if (declaredFormat(path) !== 'module') wrapper = compile(path, source);
  } catch {
    // It may be an ES module by its syntax.
  }
  if (wrapper) callWrapper(wrapper, module);
  else host.undecided(`require() of ${path}, which is not valid CommonJS, is not modelled`);
}

/**
 * (require-is-synchronous)
 * @param {string} path A real path.
 * @param {Module} [parent]
 */
function load(path, parent) {
  const module = cache[path] ?? newModule(path, parent);
  if (!(path in cache)) run(module, evaluateFile);
  return module.exports;
}

/**
 * @param {string} directory
 * @param {Module} [owner]
 */
function requireFrom(directory, owner) {
  /** @param {string} specifier */
  function builtinName(specifier) {
    if (typeof specifier !== 'string') require('../../engine/library').require('internal/validators').validateString(specifier, 'id');
    return require('./builtins').nameOf(specifier);
  }
  /** @param {string} specifier */
  function ownRequire(specifier) {
    const name = builtinName(specifier);
    if (name !== undefined) return require('./builtins').use(name);
    return load(resolve(specifier, directory), owner);
  }
  /** @param {string} specifier */
  function ownResolve(specifier) {
    if (builtinName(specifier) === undefined) return resolve(specifier, directory);
    ownRequire(specifier);
    return specifier;
  }
  require('../../engine/unmodelled').lacks(ownRequire, 'require', 'extensions');
  return Object.assign(ownRequire, { resolve: ownResolve, cache, main });
}

/**
 * @param {string} path
 * @param {string} source
 * @returns {() => void} Runs it.
 */
function prepareEntry(path, source) {
  const wrapper = compile(path, source);
  return () => {
    // Under --import the ES module loader makes it, with an id that differs between releases.
    const { hasPreloads } = require('../../engine/setup');
    main = Object.assign(newModule(path, hasPreloads ? undefined : null), { id: '.' });
    if (hasPreloads) require('../../engine/unmodelled').lacks(main, 'under --import, module', 'id');
    run(main, (module) => callWrapper(wrapper, module));
  };
}

module.exports = { asFile, compile, failed, load, prepareEntry, requireFrom, resolve };
