'use strict';
// The program's files, from their bytes to the text that is compiled.

const host = require('../../engine/host');

const MOST_SOURCE_BYTES = 16 << 20;

/** @param {string} path */
const directoryOf = (path) => path.slice(0, path.lastIndexOf('/')) || '/';

const disk = {
  /** The overlay, once it is in use, says which files the program has changed. */
  isChanged: (/** @type {string} */ _path) => false,
  /** Lets the jobs in flight that change a path do so first, or not. */
  race: (/** @type {string} */ _path) => {},
};

/** @type {{ path: string, text: string }[] | undefined} Until ../leftovers.js is loaded. */
let unexamined = [];

/** @returns {typeof import('../leftovers') | undefined} Only if the real run is over. */
function loadLeftovers() {
  const leftovers = host.leftovers && require('../leftovers');
  unexamined?.forEach(({ path, text }) => leftovers?.load(path, text));
  unexamined = undefined;
  return leftovers;
}

/**
 * What a source says about changing files matters only if the program also reads data.
 * @type {(path: string, text: string) => void}
 */
function examineForLeftovers(path, text) {
  if (unexamined && !path.endsWith('.json')) unexamined.push({ path, text });
  else loadLeftovers()?.load(path, text);
}

/** @param {string} path */
function requireUnchanged(path) {
  disk.race(path);
  if (disk.isChanged(path)) host.undecided(`loading ${path}, which the program has changed`);
}

/** @type {string[] | undefined} During readAhead() */
let consulted;

/** @param {string} path */
function statOf(path) {
  consulted?.push(path);
  requireUnchanged(path);
  return host.stat(path, true);
}

/**
 * The oracle loads at once what Node may load while the program goes on.
 * @template T
 * @param {() => T} load
 * @returns {[T, () => void]} With a check for the moment at which Node has finished.
 */
function readAhead(load) {
  /** @type {string[]} */
  const paths = (consulted = []);
  try {
    return [load(), () => paths.forEach(requireUnchanged)];
  } finally {
    consulted = undefined;
  }
}

/** @type {Set<string>} The files whose `#!` follows a byte order mark. */
const lateShebangs = new Set();

/**
 * Text without a byte order mark, and with a first line of `#!` made a comment.
 * @param {string} path
 * @param {(problem: string) => never} fail
 */
function readSource(path, fail) {
  const status = statOf(path);
  if (typeof status !== 'string' && status.size > MOST_SOURCE_BYTES)
    fail('larger than the limit of 16 MiB');
  const contents = host.readFile(path);
  if (typeof contents === 'string')
    return fail(contents === 'EISDIR' ? 'is a directory' : `cannot read (${contents})`);
  const bytes = new Uint8Array(contents);
  if (bytes[0] + bytes[1] === 0xff + 0xfe) fail('saved as UTF-16, and Node reads only UTF-8');
  const decoded = host.decodeUtf8(bytes);
  const text = decoded.startsWith('\ufeff') ? decoded.slice(1) : decoded;
  if (host.leftovers) examineForLeftovers(path, text);
  if (decoded.startsWith('\ufeff#!')) lateShebangs.add(path);
  return text.startsWith('#!') ? `//${text.slice(2)}` : text;
}

/** @param {string} path */
function readImported(path) {
  return readSource(path, (problem) => host.undecided(`${path}: ${problem}`));
}

/**
 * What each package.json holds, and the `directory` that it is in. Node too reads each only once.
 * @type {Record<string, any>}
 */
const packages = Object.create(null);

/** @type {(directory: string, fail?: (problem: string) => never) => any} */
function readPackage(directory, fail = host.undecided) {
  const path = `${directory}/package.json`;
  if (typeof statOf(path) === 'string') return undefined;
  if (packages[path]) return packages[path];
  let found;
  try {
    found = JSON.parse(host.decodeUtf8(new Uint8Array(Object(host.readFile(path)))).trimStart());
  } catch {
    return fail(`${path}: not valid JSON, so Node cannot tell the type of its modules`);
  }
  const { name = '', type = '' } = (packages[path] = { __proto__: null, ...found, directory });
  const isObject = Object(found) === found && !Array.isArray(found);
  if (!isObject || typeof name !== 'string' || typeof type !== 'string')
    host.doubt(`releases differ on ${path}, which is no object with text for "name" and "type"`);
  return packages[path];
}

/** @type {typeof readPackage} The package that a file belongs to. */
function scopeOf(path, fail) {
  const directory = directoryOf(path);
  if (directory.endsWith('/node_modules')) return undefined;
  return readPackage(directory, fail) ?? (directory === '/' ? undefined : scopeOf(directory, fail));
}

/** @type {(path: string, fail?: (problem: string) => never) => string | undefined} */
function declaredFormat(path, fail) {
  if (path.endsWith('.mjs')) return 'module';
  if (path.endsWith('.cjs')) return 'commonjs';
  if (!path.endsWith('.js') && /\.([cm]?ts|node|wasm)$/.test(path))
    host.undecided(`${path}: only JavaScript is modelled`);
  const type = scopeOf(path, fail)?.type;
  return type === 'module' || type === 'commonjs' ? type : undefined;
}

/**
 * @param {string} path
 * @param {any} error
 */
function describeSyntaxError(path, error) {
  return `${path}:${error.lineNumber ?? 1}: syntax error: ${error.message}`;
}

module.exports = {
  disk,
  statOf,
  declaredFormat,
  describeSyntaxError,
  directoryOf,
  lateShebangs,
  loadLeftovers,
  readAhead,
  readImported,
  readPackage,
  readSource,
  scopeOf,
};
