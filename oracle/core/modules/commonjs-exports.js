'use strict';
// The named exports of a CommonJS file. Node finds them in its text, with cjs-module-lexer.

const { remember } = require('../../engine/syntax/rewrite');
const host = require('../../engine/host');
const { hasOwn } = require('../../engine/intrinsics');
const { reserve } = require('./cache');
const { tryRequire } = require('./resolve');
const { readImported } = require('./source');

/** From Node 23 on, this export is `module.exports` itself, as `default` is. */
const WHOLE = 'module.exports';

/** @type {(source: string) => { exports: string[], reexports: string[] }} */
function lex(source) {
  try {
    return require('../../engine/syntax/cjs-module-lexer').parse(source);
  } catch {
    return { exports: [], reexports: [] };
  }
}

/**
 * Newer releases have a port of the lexer to C++. It keeps a name that is also defined in a way
 * that it does not know, follows `{ name: require('file') }`, and does not take `{ get name() {} }`
 * for `get`. The lexer itself finds those, in copies in which they have forms that it knows.
 * @type {(source: string, found: ReturnType<typeof lex>) => boolean}
 */
function portMayDiffer(source, { exports, reexports }) {
  const heads = source.split('defineProperty').map((text) => text.split('{', 1)[0]);
  const copies = heads.slice(1).map((head) => `Object.defineProperty${head}{ value: 0 })`);
  if (source.includes('module'))
    copies.push(source.replaceAll('require', '_, ...require').replaceAll('get ', 'get: _, $'));
  const known = new Set([...exports, ...reexports, '$']);
  const names = copies.map(lex).flatMap((more) => [...more.exports, ...more.reexports]);
  return names.some((name) => !known.has(name));
}

/**
 * @param {string} path
 * @param {Map<string, Set<string>>} seen By path. Files may re-export each other.
 * @returns {Set<string>}
 */
function namesIn(path, seen) {
  const source = readImported(path);
  const found = remember(['named exports', source], () => lex(source));
  const names = new Set(found.exports);
  const mayDiffer = () => remember(['lexers differ', source], () => portMayDiffer(source, found));
  if (host.has('commonjs_lexer_is_native') && mayDiffer())
    host.doubt(`on this release, the named exports of ${path} are not modelled`);
  seen.set(path, names);
  reserve(path);
  for (const specifier of found.reexports) {
    const other = tryRequire(specifier, path);
    if (!other?.startsWith('/') || other.endsWith('.json') || other.endsWith('.node')) continue;
    for (const name of seen.get(other) ?? namesIn(other, seen)) names.add(name);
  }
  return names;
}

/** @param {string} path */
function namesOf(path) {
  const names = namesIn(path, new Map()).add('default');
  if (host.has('commonjs_exports_itself')) names.add(WHOLE);
  return [...names];
}

/**
 * @param {any} exports
 * @param {string} name
 * @returns {unknown} The value of that export, which is taken once, when the file has run.
 */
function memberOf(exports, name) {
  if (name === 'default' || (name === WHOLE && host.has('commonjs_exports_itself'))) return exports;
  if (!hasOwn(exports, name)) return undefined;
  try {
    return exports[name];
  } catch {
    return undefined;
  }
}

module.exports = { memberOf, namesOf };
