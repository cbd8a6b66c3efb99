'use strict';
// Each call of node:fs is described once, as work. This gives it its three forms.

const { aboutToSettle } = require('../pool');
const { refuse } = require('./arguments');
const { runNow, runOnPool } = require('./jobs');

/** @typedef {'sync' | 'callback' | 'promise'} Form */
/** @typedef {(form: Form, ...args: any[]) => import('./jobs').Work<any>} Operation */

/** The calls, by the file that describes them. A file is loaded when one of its calls is made. */
const DESCRIBED_IN = {
  './lookups': 'access lstat readdir realpath stat',
  './changes': 'copyFile mkdir mkdtemp rename rm rmdir unlink',
  './whole-files': 'appendFile readFile truncate writeFile',
  './transfers': 'close fdatasync fstat fsync ftruncate open read write',
};

/** @type {Map<string, string>} */
const sources = new Map();
for (const [file, names] of Object.entries(DESCRIBED_IN)) {
  for (const name of names.split(' ')) sources.set(name, file);
}

/**
 * @param {string} name
 * @param {Form} form
 * @param {unknown[]} args
 * @returns {import('./jobs').Work<any>}
 */
const workOf = (name, form, args) => require(String(sources.get(name)))[name](form, ...args);

/**
 * @param {string} name
 * @param {unknown[]} args
 */
const callSync = (name, args) => runNow(workOf(name, 'sync', args));

/**
 * @param {string} name
 * @param {unknown[]} args The last is the callback.
 * @param {(error: unknown, value: any) => unknown[]} [report] Makes the callback's arguments.
 */
function callBack(name, args, report = errorFirst) {
  const callback = args.at(-1);
  if (typeof callback !== 'function') return refuse('callback');
  const work = workOf(name, 'callback', args.slice(0, -1));
  return runOnPool(work, (error, value) => callback(...report(error, value)));
}

/**
 * @param {unknown} error
 * @param {unknown} value
 */
const errorFirst = (error, value) => (error || value === undefined ? [error] : [null, value]);

/**
 * @template T
 * @param {string} name
 * @param {unknown[]} args
 * @param {(value: any) => T} [convert]
 * @returns {Promise<T>}
 */
function callPromise(name, args, convert = (value) => value) {
  const work = workOf(name, 'promise', args);
  return new Promise((resolve, reject) => {
    let returned = false;
    runOnPool(work, (error, value) => {
      if (returned) aboutToSettle();
      if (error) reject(error);
      else resolve(convert(value));
    });
    returned = true;
  });
}

module.exports = { callBack, callPromise, callSync, errorFirst, names: [...sources.keys()] };
