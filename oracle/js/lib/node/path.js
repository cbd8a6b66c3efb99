'use strict';
// POSIX paths.

const host = require('../internal/host');
const { onlyThese } = require('../internal/unmodelled');

/**
 * @param {unknown} path
 * @param {string} [name]
 */
function check(path, name = 'path') {
  if (typeof path !== 'string') require('../internal/errors').validateString(path, name);
}

/** @param {string} path */
function isAbsolute(path) {
  check(path);
  return path.startsWith('/');
}

/**
 * The names along a path, with `.` and `..` applied.
 * @param {string} path
 */
function segments(path) {
  /** @type {string[]} */
  const names = [];
  for (const name of path.split('/')) {
    if (name === '' || name === '.') continue;
    if (name === '..' && names.length > 0 && names[names.length - 1] !== '..') names.pop();
    else if (name !== '..' || !path.startsWith('/')) names.push(name);
  }
  return names;
}

/** @param {string} path */
function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const body = segments(path).join('/');
  if (root && !body) return root;
  return root + (body || '.') + (path.endsWith('/') ? '/' : '');
}

/** @param {...string} paths */
function join(...paths) {
  paths.forEach((path) => check(path));
  return normalize(paths.filter(Boolean).join('/'));
}

/** @param {...string} paths */
function resolve(...paths) {
  let tail = '';
  for (let i = paths.length - 1; i >= 0 && !tail.startsWith('/'); i--) {
    check(paths[i], `paths[${i}]`);
    if (paths[i] !== '') tail = `${paths[i]}/${tail}`;
  }
  return `/${segments(tail.startsWith('/') ? tail : `${host.directory()}/${tail}`).join('/')}`;
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  check(from, 'from');
  check(to, 'to');
  const [start, end] = [from, to].map((path) => segments(resolve(path)));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill('..'), ...end.slice(shared)].join('/');
}

/** @param {string} path */
function parse(path) {
  const root = isAbsolute(path) ? '/' : '';
  const trimmed = path.replace(/\/+$/, '');
  const slash = trimmed.lastIndexOf('/');
  const base = trimmed.slice(slash + 1);
  const dot = base.lastIndexOf('.');
  const ext = dot > 0 && base !== '..' ? base.slice(dot) : '';
  const dir = slash > 0 ? trimmed.slice(0, slash) : root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

/** @param {string} path */
function dirname(path) {
  const { dir } = parse(path);
  return /^\/\/[^/]+\/*$/.test(path) ? '//' : dir || '.';
}

/** @type {(path: string, suffix?: string) => string} */
function basename(path, suffix = '') {
  check(suffix, 'suffix');
  const { base } = parse(path);
  if (suffix === path) return '';
  return suffix !== base && base.endsWith(suffix)
    ? base.slice(0, base.length - suffix.length)
    : base;
}

/** @param {Partial<ReturnType<typeof parse>>} parts */
function format(parts) {
  require('../internal/errors').validateObject(parts, 'pathObject');
  const ext = parts.ext || '';
  const dot = ext !== '' && !ext.startsWith('.') && host.has('path_format_adds_dot') ? '.' : '';
  const base = parts.base || `${parts.name || ''}${dot}${ext}`;
  const dir = parts.dir || parts.root;
  if (!dir) return base;
  return dir === parts.root ? dir + base : `${dir}/${base}`;
}

const path = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath: (/** @type {string} */ given) => given,
  dirname,
  basename,
  extname: (/** @type {string} */ given) => parse(given).ext,
  format,
  parse,
  sep: '/',
  delimiter: ':',
};

module.exports = onlyThese(Object.assign(path, { posix: path }), 'path');
