'use strict';
// From a specifier to the real path of a file, or to the name of a built-in module.

const library = require('../../engine/library');
const { withUnknownMessage } = require('../../engine/members');
const { unmodelled } = require('../../engine/unmodelled');
const { nameOf } = require('./builtins');
const { asFile, failure, follow, isPath, join, kindOf, search } = require('./paths');
const { directoryOf, loadLeftovers } = require('./source');

/** @type {(specifier: string, from: string) => void} The real run may have removed it. */
function noteMissing(specifier, from) {
  let path = join(directoryOf(from), isPath(specifier) ? specifier : `node_modules/${specifier}`);
  while (!kindOf(directoryOf(path))) path = directoryOf(path);
  const name = path.slice(path.lastIndexOf('/') + 1);
  loadLeftovers()?.lookUp({ real: { path: directoryOf(path) } }, name, null);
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

/** @type {(name: string) => string} */
const urlOf = (name) =>
  name.startsWith('/') ? library.require('internal/url').pathToFileURL(name).href : name;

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

module.exports = { forImport, forRequire, locate, noteMissing, tryRequire, urlOf };
