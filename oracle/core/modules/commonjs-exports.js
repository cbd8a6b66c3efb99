'use strict';
// The named exports of a CommonJS file. Node finds them in its text, with cjs-module-lexer.

const { remember } = require('../../engine/syntax/rewrite');
const host = require('../../engine/host');
const { hasOwn } = require('../../engine/intrinsics');
const { tryRequire } = require('./resolve');
const { readImported } = require('./source');

/** From Node 23 on, this export is `module.exports` itself, as `default` is. */
const WHOLE = 'module.exports';

/** @type {(source: string) => Record<string, string[]>} Its `exports` and `reexports`. */
const lex = (source) =>
  remember(['named exports', source], () => {
    try {
      return require('../../engine/syntax/cjs-module-lexer').parse(source);
    } catch {
      return { exports: [], reexports: [] };
    }
  });

/**
 * Newer releases have a port of the lexer to C++, which finds more in two places: a name that is
 * also given a getter, and the file in `module.exports = { name: require('file') }`.
 * The lexer finds both in a copy that has no getters, and in which such a value is spread.
 * @param {string} source
 */
function portMayDiffer(source) {
  const copy = source.replaceAll('defineProperty', '_').replaceAll('require', '_, ...require');
  const [found, more] = [lex(source), lex(copy)];
  return ['exports', 'reexports'].some((key) => more[key].some((x) => !found[key].includes(x)));
}

/**
 * @param {string} path
 * @param {Map<string, Set<string>>} seen By path. Files may re-export each other.
 * @returns {Set<string>}
 */
function namesIn(path, seen) {
  const source = readImported(path);
  const { exports, reexports } = lex(source);
  const names = new Set(exports);
  if (portMayDiffer(source) && host.has('commonjs_lexer_is_native'))
    host.doubt(`on this release, the named exports of ${path} are not modelled`);
  seen.set(path, names);
  for (const specifier of reexports) {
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
