'use strict';
// The errors of sockets.

const { codedError } = require('../errors');
const { unmodelled } = require('../unmodelled');

/** @type {Record<string, [number, string]>} Linux's number, and the words for listen(). */
const SYSTEM = {
  ENOENT: [2, ''],
  EBADF: [9, ''],
  EACCES: [13, 'permission denied'],
  ENOTDIR: [20, 'not a directory'],
  EPIPE: [32, ''],
  EADDRINUSE: [98, 'address already in use'],
  ECONNRESET: [104, ''],
  ECONNREFUSED: [111, ''],
  ECANCELED: [125, ''],
};

/** @typedef {{ address: string, port?: number }} Place A path has no port. */

/** @param {Place} place */
const spell = ({ address, port = 0 }) => (port > 0 ? `${address}:${port}` : address);

/** @param {string} code */
function lookUp(code) {
  return SYSTEM[code] ?? unmodelled(`${code} on a socket`);
}

/**
 * @param {string} code
 * @param {string} syscall
 * @param {Place} [place]
 */
function systemError(code, syscall, place) {
  const error = new Error(place ? `${syscall} ${code} ${spell(place)}` : `${syscall} ${code}`);
  Object.assign(error, { errno: -lookUp(code)[0], code, syscall });
  if (place) Object.assign(error, { address: place.address }, place.port && { port: place.port });
  return error;
}

/**
 * @param {string} code
 * @param {Place} place
 */
function listenError(code, place) {
  const [number, words] = lookUp(code);
  const error = new Error(`listen ${code}: ${words} ${spell(place)}`);
  const { address, port = -1 } = place;
  return Object.assign(error, { code, errno: -number, syscall: 'listen', address, port });
}

/**
 * An error that Node makes up itself, under the code of a system error.
 * @param {string} code
 * @param {string} message
 */
const borrowedError = (code, message) => Object.assign(new Error(message), { code });

/**
 * @param {string} code
 * @param {string} message
 */
const plainError = (code, message) => codedError(Error, code, message);

const socketClosed = () => plainError('ERR_SOCKET_CLOSED', 'Socket is closed');

module.exports = { borrowedError, listenError, plainError, socketClosed, systemError };
