'use strict';
// The named exports of a CommonJS file. Node finds them in its text, with cjs-module-lexer.

const { remember } = require('../../engine/syntax/rewrite');
const host = require('../../engine/host');
const builtins = require('./builtins');
const { resolve } = require('./commonjs');
const { directoryOf, readImported } = require('./source');

/** From Node 23 on, this export is `module.exports` itself, as `default` is. */
const WHOLE = 'module.exports';

/** @param {string} source */
function lex(source) {
  try {
    return require('../../engine/syntax/cjs-module-lexer').parse(source);
  } catch {
    return { exports: [], reexports: [] };
  }
}

/**
 * Newer releases have a port of the lexer to C++, which finds more in two places: a name that is
 * also given a getter, and the file in `module.exports = { name: require('file') }`.
 * @type {(source: string, names: Set<string>) => boolean}
 */
function portMayDiffer(source, names) {
  const defined = source.matchAll(/\bexports\s*,\s*['"]([^'"]*)['"]\s*,\s*\{/g);
  if ([...defined].some(([, name]) => !names.has(name))) return true;
  return /\bmodule\s*\.\s*exports\s*=\s*\{[^}]*:\s*require\s*\(/.test(source);
}

/**
 * @param {string} path
 * @param {string} source
 * @param {Map<string, Set<string>>} seen By path. Files may re-export each other.
 * @returns {Set<string>}
 */
function namesIn(path, source, seen) {
  const { exports, reexports } = remember(['named exports', source], () => lex(source));
  const names = new Set(exports);
  if (portMayDiffer(source, names) && host.has('commonjs_lexer_is_native'))
    host.doubt(`on this release, the named exports of ${path} are not modelled`);
  seen.set(path, names);
  for (const specifier of reexports) {
    const builtin = builtins.nameOf(specifier);
    if (builtin !== undefined) {
      builtins.load(builtin); // One of Node's own modules adds no name. A package is undecided.
      continue;
    }
    const other = resolve(specifier, directoryOf(path));
    if (other.endsWith('.json')) continue;
    const more = seen.get(other) ?? namesIn(other, readImported(other), seen);
    for (const name of more) names.add(name);
  }
  return names;
}

/** @type {(path: string, source: string) => string[]} */
function namesOf(path, source) {
  const names = namesIn(path, source, new Map());
  if (host.has('commonjs_exports_itself')) names.add(WHOLE);
  return [...names];
}

/**
 * @param {any} exports
 * @param {string} name
 * @returns {unknown} The value of that export, which is taken once, when the file has run.
 */
function memberOf(exports, name) {
  if (name === WHOLE && host.has('commonjs_exports_itself')) return exports;
  if (!Object.hasOwn(exports, name)) return undefined;
  try {
    return exports[name];
  } catch {
    return undefined;
  }
}

module.exports = { memberOf, namesOf };
