'use strict';
// The errors of file-system calls.

const { errors } = require('../../engine/library').facts;
const { unmodelled } = require('../../engine/unmodelled');

/** @param {string} code */
const lookUp = (code) =>
  errors.find(([, [name]]) => name === code) ?? unmodelled(`the file-system error ${code}`);

/** @param {string} code */
const errnoOf = (code) => lookUp(code)[0];

/**
 * @param {string} code
 * @param {string} syscall
 * @param {string} [path]
 * @param {string} [dest]
 */
function failure(code, syscall, path, dest) {
  const [errno, [, description]] = lookUp(code);
  const paths = [path, dest].flatMap((each) => (each === undefined ? [] : ` '${each}'`));
  const error = new Error(`${code}: ${description}, ${syscall}${paths.join(' ->')}`);
  Object.assign(error, { errno, code, syscall });
  return Object.assign(error, path !== undefined && { path }, dest !== undefined && { dest });
}

/**
 * Passes a result of the overlay on, or throws it if it is a code.
 * @template T
 * @param {T | string} result
 * @param {string} syscall
 * @param {string} [path]
 * @param {string} [dest]
 * @returns {T}
 */
function must(result, syscall, path, dest) {
  if (typeof result === 'string') throw failure(result, syscall, path, dest);
  return result;
}

module.exports = { errnoOf, failure, must };
