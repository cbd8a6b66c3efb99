'use strict';
// Finds a package, and follows its "exports" and "imports", as Node's manual lays down under
// "Resolution algorithm". What Node refuses as malformed, or calls deprecated, is undecided.

const host = require('../../engine/host');
const { sort } = require('../../engine/intrinsics');
const { apply } = require('../../engine/natives');
const setup = require('../../engine/setup');
const { requireSwitch, unmodelled } = require('../../engine/unmodelled');
const { nameOf } = require('./builtins');
const { asFile, failure, follow, join, kindOf, mainOf, search } = require('./paths');
const { declaredFormat, directoryOf, readPackage, scopeOf } = require('./source');

/** @typedef {'import' | 'require'} Way */
/** @typedef {{ directory: string, exports: any, imports: any }} Package */

/** Where builds of Node look in the end. The directory of the one under test is not known. */
const GLOBAL = ['/usr/lib/node', '/usr/local/lib/node', '/usr/lib/nodejs', '/usr/share/nodejs'];

/** @type {(owner: Package) => never} */
const malformed = ({ directory }) => unmodelled(`this use of ${directory}/package.json`);

/** @type {(condition: string, way: Way) => boolean} */
function holds(condition, way) {
  if (['default', 'node', way].includes(condition)) return true;
  setup.reach('package-conditions');
  if (condition === 'module-sync') return host.has('require_loads_modules');
  return condition === 'node-addons';
}

/**
 * @type {(owner: Package, target: any, way: Way) => string | null | undefined}
 * Null excludes the path, whereas undefined lets a later condition apply.
 */
function choose(owner, target, way) {
  if (typeof target === 'string' || target === null) return target;
  if (typeof target !== 'object') malformed(owner);
  const isList = Array.isArray(target);
  if (!isList && Object.keys(target).some((key) => `${+key}` === key)) malformed(owner);
  let result = isList && target.length === 0 ? null : undefined;
  for (const key of Object.keys(target)) {
    const found = isList || holds(key, way) ? choose(owner, target[key], way) : undefined;
    if (found === null && isList) result = null;
    else if (found !== undefined) return found;
  }
  return result;
}

/** @type {(owner: Package, map: any, request: string, way: Way) => string | undefined} */
function lookUp(owner, map, request, way) {
  if (request.endsWith('/') || request.includes('*')) malformed(owner);
  const keys = Object.keys(map);
  const fits = (/** @type {string} */ key) => {
    const [head, tail, ...rest] = key.split('*');
    if (tail === undefined || rest.length > 0 || request.length < key.length) return false;
    return request.startsWith(head) && request.endsWith(tail);
  };
  /** @type {(a: string, b: string) => number} */
  const byPrecision = (a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length;
  const key = keys.includes(request) ? request : apply(sort, keys.filter(fits), [byPrecision])[0];
  const chosen = key && choose(owner, map[key], way);
  if (typeof chosen !== 'string') return undefined;
  const star = key.indexOf('*');
  const match = request.slice(star, request.length - key.length + star + 1);
  const target = star < 0 ? chosen : chosen.split('*').join(match);
  if (request.startsWith('#') && /^[^./#][^:]*$/.test(target))
    return nameOf(target) ?? forImport(target, `${owner.directory}/package.json`, way);
  const isOdd = /(^|\/)(\.{0,2}|node_modules)(\/|$)|%/i.test(target.slice(2));
  return isOdd || !chosen.startsWith('./') ? malformed(owner) : follow(owner.directory, target);
}

/** @type {(owner: Package, subpath: string, way: Way, from?: string) => string} */
function exported(owner, subpath, way, from) {
  const { exports } = owner;
  if (typeof exports !== 'string' && typeof exports !== 'object') malformed(owner);
  const keys = typeof exports === 'string' ? [''] : Object.keys(exports);
  const paths = keys.filter((key) => key.startsWith('.'));
  if (paths.length > 0 && paths.length < keys.length) malformed(owner);
  const found = lookUp(owner, paths.length > 0 ? exports : { '.': exports }, subpath, way);
  if (found) return found;
  throw failure('ERR_PACKAGE_PATH_NOT_EXPORTED', `${owner.directory}/`, subpath, from);
}

/** @type {(specifier: string, from: string, way: Way) => string} */
function imported(specifier, from, way) {
  const owner = scopeOf(from);
  if (/^#($|\/)/.test(specifier)) unmodelled(`the specifier ${specifier}`);
  const found = owner?.imports && lookUp(owner, owner.imports, specifier, way);
  if (found) return found;
  throw failure('ERR_PACKAGE_IMPORT_NOT_DEFINED', specifier, owner && `${owner.directory}/`, from);
}

/**
 * @type {(specifier: string, from: string) =>
 *   { name: string, subpath: string, self: Package | undefined, folders: string[] }}
 */
function analyse(specifier, from) {
  requireSwitch('all_apis_are_modelled', `the package ${specifier}`);
  const form = /^((?:@[^/\\%]+\/)?[^@./\\%?#][^/\\%?#]*|#[^/]*)(\/.*)?$/;
  const [, name, rest = ''] = form.exec(specifier) ?? unmodelled(`the specifier ${specifier}`);
  const scope = scopeOf(from);
  const folders = [];
  for (let at = from; at !== '/'; ) folders.push(join((at = directoryOf(at)), 'node_modules'));
  const isSelf = scope?.name === name && scope.exports != null;
  return { name, subpath: `.${rest}`, self: isSelf ? scope : undefined, folders };
}

/** @type {(specifier: string, from: string, way: Way) => string} The file need not exist. */
function forImport(specifier, from, way) {
  const { name, subpath, self, folders } = analyse(specifier, from);
  if (name.startsWith('#')) return imported(specifier, from, way);
  if (self) return exported(self, subpath, way, from);
  const directory = folders.map((at) => `${at}/${name}`).find((at) => kindOf(at) === 'directory');
  if (!directory) throw failure('ERR_MODULE_NOT_FOUND', name, from, null);
  const owner = readPackage(directory);
  if (owner?.exports != null) return exported(owner, subpath, way, from);
  if (subpath !== '.') return follow(directory, subpath);
  const main = mainOf(directory) ?? unmodelled(`the package ${directory}, which has no main file,`);
  if (declaredFormat(main) === 'module' && main !== asFile(join(directory, `${owner?.main}`)))
    host.doubt('the warning about a package that does not name its main file is not modelled');
  return main;
}

/** @type {(specifier: string, from: string) => string | undefined} */
function forRequire(specifier, from) {
  const { name, subpath, self, folders } = analyse(specifier, from);
  const existing = (/** @type {string} */ path) =>
    asFile(path) ?? unmodelled(`require() of ${specifier}, which stands for no file,`);
  if (name.startsWith('#') && scopeOf(from)?.imports != null)
    return existing(imported(specifier, from, 'require'));
  if (self) return existing(exported(self, subpath, 'require', from));
  for (const folder of folders.filter((at) => !at.endsWith('/node_modules/node_modules'))) {
    const owner = readPackage(`${folder}/${name}`);
    if (owner?.exports != null) return existing(exported(owner, subpath, 'require'));
    const found = search(folder, specifier);
    if (found) return found;
  }
  const [home, paths = ''] = ['HOME', 'NODE_PATH'].map(host.variable);
  const others = [...paths.split(':'), `${home}/.node_modules`, `${home}/.node_libraries`];
  if ([...others, ...GLOBAL].some((at) => at && search(join(host.directory(), at), specifier)))
    unmodelled(`the package ${name}, which is installed globally,`);
  return undefined;
}

module.exports = { forImport, forRequire };
