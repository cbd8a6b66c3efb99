'use strict';
// Runs a call's work in the form that the library asked for: at once, with a callback, or with a
// promise. Also the conversions that Node's C++ makes of arguments and results.

const { bytesOf } = require('../../engine/bytes');
const host = require('../../engine/host');
const library = require('../../engine/library');
const { apply } = require('../../engine/natives');
const { compareWithOriginals } = require('../../engine/patches');
const { unmodelled } = require('../../engine/unmodelled');
const { PRIVATE } = require('../../kernel/files/descriptors');
const { runNow, runOnPool } = require('../../kernel/files/jobs');
const { internalBinding } = require('../index');

const { kUsePromises } = internalBinding('fs');
const { FastBuffer } = library.require('internal/buffer');
const { from, isEncoding, prototype } = library.require('buffer').Buffer;
const { toString } = prototype;
const { Promise } = library.primordials;

/**
 * @typedef {object} Extras
 * @property {(error: unknown, value: any) => unknown} [finish] Runs on the main thread, last.
 * @property {boolean} [isOver] Its trips have been made already: see whole-files.js.
 * @typedef {import('../../kernel/files/jobs').Work<any> & Extras} Work
 * @typedef {(...args: any[]) => Work} Call
 */

/** @type {(() => void) | undefined} A callback that is due as soon as the present one returns. */
let next;

/** @type {(work: Work, done: (error: unknown, value: unknown) => void) => void} */
function start(work, done) {
  /** @type {typeof done} */
  const finish = (error, value) => done(error, work.finish ? work.finish(error, value) : value);
  if (!work.isOver) return runOnPool(work, finish);
  const { error, value } = attempt(work);
  finish(error, value);
}

/** @type {(work: Work) => { error: any, value?: unknown }} */
function attempt(work) {
  try {
    return { error: null, value: runNow(work, work.isOver || undefined) };
  } catch (error) {
    return { error };
  }
}

/** @type {(work: Work, request: { oncomplete: Function }) => void} */
function callBack(work, request) {
  start(work, (error, value) => {
    const results = error || value === undefined ? [error] : [null, value];
    next = () => apply(request.oncomplete, request, results);
    if (work.isOver) return;
    for (let due; (due = next); due()) next = undefined;
  });
}

/**
 * @param {Call} call
 * @param {any[]} args
 * @param {number} index Of the request. An object after it takes the error of a synchronous call.
 */
function perform(call, args, index) {
  if (args[0] !== PRIVATE) compareWithOriginals();
  const request = args[index];
  const work = apply(call, undefined, args);
  if (request === kUsePromises) {
    return new Promise((/** @type {Function} */ resolve, /** @type {Function} */ reject) =>
      start(work, (error, value) => (error ? reject(error) : resolve(value))),
    );
  }
  if (request) return callBack(work, request);
  const context = args[index + 1];
  const { error, value } = attempt(work);
  const result = work.finish ? work.finish(error, value) : value;
  if (!error) return result;
  if (typeof context !== 'object' || !error.syscall) throw error;
  Object.assign(context, { errno: error.errno, syscall: error.syscall });
}

/** @param {string | Uint8Array} path */
function toPath(path) {
  const text = typeof path === 'string' ? path : host.decodeUtf8(path);
  return /[\ufffd\p{Cs}]/u.test(text) ? unmodelled('a path that is not valid UTF-8') : text;
}

/** @type {(data: string | ArrayBufferView, encoding?: unknown) => Uint8Array} Shares a view. */
function toBytes(data, encoding = 'utf8') {
  const isEncoded = typeof data === 'string' && encoding !== 'utf8' && isEncoding(encoding);
  return isEncoded ? from(data, encoding) : bytesOf(data);
}

/** @param {Uint8Array} bytes All of their memory. */
const toBuffer = (bytes) => new FastBuffer(bytes.buffer);

/** @type {(name: string, encoding: unknown) => string | Uint8Array} */
function encodeName(name, encoding) {
  if (encoding === 'buffer') return toBuffer(toBytes(name));
  return isEncoding(encoding) ? apply(toString, toBuffer(toBytes(name)), [encoding]) : name;
}

module.exports = { encodeName, kUsePromises, perform, toBuffer, toBytes, toPath };
