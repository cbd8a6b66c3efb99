'use strict';
// From a specifier to the real path of a file, or to the name of a built-in module.

const host = require('../../engine/host');
const library = require('../../engine/library');
const { withUnknownMessage } = require('../../engine/members');
const { requireSwitch, unmodelled } = require('../../engine/unmodelled');
const { nameOf } = require('./builtins');
const { directoryOf, readPackage, statOf } = require('./source');

/** @param {string} specifier */
const isPath = (specifier) => ['', '.', '..'].includes(specifier.split('/', 1)[0]);

/** @param {string} path */
const namesDirectory = (path) => isPath(path.slice(path.lastIndexOf('/') + 1));

/** @type {(directory: string, path: string) => string} Without regard to symbolic links. */
function join(directory, path) {
  const parts = path.startsWith('/') || directory === '/' ? [''] : directory.split('/');
  for (const part of path.split('/')) {
    if (part === '..') parts.length = Math.max(parts.length - 1, 1);
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/') || '/';
}

/** @param {string} path */
function kindOf(path) {
  const status = statOf(path);
  if (typeof status === 'string') return undefined;
  return (status.mode & 0o170000) === 0o040000 ? 'directory' : 'file';
}

/** @type {(path: string) => string | undefined} The real path, if it names a file. */
const asFile = (path) => (kindOf(path) === 'file' ? Object(host.realPath(path)).path : undefined);

/** @param {string} stem */
const withExtension = (stem) =>
  asFile(`${stem}.js`) ?? asFile(`${stem}.json`) ?? asFile(`${stem}.node`);

/** @param {string} directory */
function mainOf(directory) {
  const main = readPackage(directory)?.main;
  if (!main || typeof main !== 'string') return withExtension(`${directory}/index`);
  const path = join(directory, main);
  const found = asFile(path) ?? withExtension(path) ?? withExtension(`${path}/index`);
  return found ?? unmodelled(`the package ${directory}, whose "main" names no file,`);
}

/** @type {(directory: string, specifier: string) => string | undefined} As require() looks. */
function search(directory, specifier) {
  const path = join(directory, specifier);
  const file = namesDirectory(specifier) ? undefined : (asFile(path) ?? withExtension(path));
  return file ?? (kindOf(path) === 'directory' ? mainOf(path) : undefined);
}

/** @type {(specifier: string, from: string) => void} The real run may have removed it. */
function noteMissing(specifier, from) {
  let path = join(directoryOf(from), isPath(specifier) ? specifier : `node_modules/${specifier}`);
  while (!kindOf(directoryOf(path))) path = directoryOf(path);
  const directory = /** @type {any} */ ({ real: { path: directoryOf(path) } });
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (host.leftovers) require('../../kernel/files/leftovers').lookUp(directory, name, null);
}

/** @type {Record<string, string | undefined>} By directory and specifier, as Node keeps them. */
const known = Object.create(null);

/** @type {(specifier: string, parent: string) => string | undefined} */
function forRequire(specifier, parent) {
  if (specifier === '' || specifier.includes('\0')) unmodelled('such an argument of require()');
  const directory = directoryOf(parent);
  if (isPath(specifier))
    return (known[`${directory}\0${specifier}`] ??= search(directory, specifier));
  return nameOf(specifier) ?? require('./packages').forRequire(specifier, parent);
}

/** @type {typeof forRequire} */
function tryRequire(specifier, parent) {
  try {
    return forRequire(specifier, parent);
  } catch {
    return undefined;
  }
}

/** @type {(directory: string, url: string) => string} For a relative URL. */
function follow(directory, url) {
  if (/[?#\\]|[^ -\uffff]|%(2[efEF]|5[cC]|00|(?![\da-fA-F]{2}))|\/\/| $/.test(url))
    unmodelled(`the specifier ${url}`);
  const path = join(directory, decodeURIComponent(url));
  return namesDirectory(url) && path !== '/' ? `${path}/` : path;
}

/** @type {(name: string) => string} */
const urlOf = (name) =>
  name.startsWith('/') ? library.require('internal/url').pathToFileURL(name).href : name;

/** @type {(code: string, ...args: unknown[]) => Error} */
function failure(code, ...args) {
  requireSwitch('all_apis_are_modelled', 'a module that cannot be found');
  return new (library.require('internal/errors').codes[code])(...args);
}

/** @type {(specifier: string, referrer: string) => string} The file need not exist. */
function locate(specifier, referrer) {
  if (specifier.startsWith('data:')) return specifier;
  const builtin = isPath(specifier) ? undefined : nameOf(specifier);
  if (builtin) return builtin;
  const url = specifier.startsWith('file:///') ? specifier.slice('file://'.length) : specifier;
  if (url === '' || (url === specifier && (!referrer.startsWith('/') || /^[^/]*:|^\s/.test(url))))
    unmodelled(`an import of ${specifier}`);
  const path = isPath(url)
    ? follow(directoryOf(referrer), url)
    : require('./packages').forImport(url, referrer, 'import');
  return (path.startsWith('/') && asFile(path)) || path;
}

/** @type {typeof locate} */
function forImport(specifier, referrer) {
  try {
    const name = locate(specifier, referrer);
    const kind = name.startsWith('/') ? kindOf(name) : 'file';
    if (kind === 'file') return name;
    const code = kind || name.endsWith('/') ? 'ERR_UNSUPPORTED_DIR_IMPORT' : 'ERR_MODULE_NOT_FOUND';
    throw failure(code, name, referrer, urlOf(name));
  } catch (/** @type {any} */ error) {
    noteMissing(specifier.replace('file://', ''), referrer.startsWith('/') ? referrer : '/');
    // Node adds a hint, in words that differ between releases, if require() would find a file.
    const mayHint = specifier.startsWith('file:') || tryRequire(specifier, referrer);
    throw mayHint && error.code ? withUnknownMessage(error, error.code) : error;
  }
}

module.exports = {
  asFile,
  failure,
  follow,
  forImport,
  forRequire,
  join,
  kindOf,
  locate,
  mainOf,
  noteMissing,
  search,
  tryRequire,
  urlOf,
};
