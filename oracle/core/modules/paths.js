'use strict';
// The steps of resolution that paths and packages share: finding the file that a path stands for.

const host = require('../../engine/host');
const library = require('../../engine/library');
const { requireSwitch, unmodelled } = require('../../engine/unmodelled');
const { readPackage, statOf } = require('./source');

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

/** @type {(directory: string, url: string) => string} For a relative URL. */
function follow(directory, url) {
  if (/[?#\\]|[^ -\uffff]|%(2[efEF]|5[cC]|00|(?![\da-fA-F]{2}))|\/\/| $/.test(url))
    unmodelled(`the specifier ${url}`);
  const path = join(directory, decodeURIComponent(url));
  return namesDirectory(url) && path !== '/' ? `${path}/` : path;
}

/** @type {(code: string, ...args: unknown[]) => Error} */
function failure(code, ...args) {
  requireSwitch('all_apis_are_modelled', 'a module that cannot be found');
  return new (library.require('internal/errors').codes[code])(...args);
}

module.exports = { asFile, failure, follow, isPath, join, kindOf, mainOf, search };
