'use strict';
// The errors of file-system calls.

const { unmodelled } = require('../../engine/unmodelled');

/** @type {Record<string, [errno: number, description: string]>} */
const ERRORS = {
  EPERM: [-1, 'operation not permitted'],
  ENOENT: [-2, 'no such file or directory'],
  ENXIO: [-6, 'no such device or address'],
  EBADF: [-9, 'bad file descriptor'],
  EACCES: [-13, 'permission denied'],
  EEXIST: [-17, 'file already exists'],
  ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'],
  EINVAL: [-22, 'invalid argument'],
  EROFS: [-30, 'read-only file system'],
  ENAMETOOLONG: [-36, 'name too long'],
  ENOTEMPTY: [-39, 'directory not empty'],
};

/** @param {string} code */
const lookUp = (code) => ERRORS[code] ?? unmodelled(`the file-system error ${code}`);

/** @param {string} code */
const errnoOf = (code) => lookUp(code)[0];

/**
 * @param {string} code
 * @param {string} syscall
 * @param {string} [path]
 * @param {string} [dest]
 */
function failure(code, syscall, path, dest) {
  const [errno, description] = lookUp(code);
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

/** @param {unknown} error */
const codeOf = (error) => /** @type {{ code?: string }} */ (error).code;

module.exports = { codeOf, errnoOf, failure, must };
