'use strict';
// Reads the arguments of node:fs. Releases word their complaints differently, and accept different
// oddities, so anything but the documented forms is undecided.

const { unmodelled } = require('../unmodelled');

/** @typedef {{ aborted: boolean, reason?: unknown }} Signal */
/** @typedef {Record<string, any>} Options */

/** @param {string} what */
const refuse = (what) => unmodelled(`an unusual ${what} in a call of node:fs`);

/** @returns {any} */
const bufferClass = () => require('../../node/buffer').Buffer;

/**
 * @param {any} path A string, a Buffer or a file URL.
 * @returns {string}
 */
function toPath(path) {
  let text = path;
  if (path instanceof Uint8Array) text = require('../host').decodeUtf8(path);
  else if (path?.protocol === 'file:') text = require('../../node/url').fileURLToPath(path);
  return typeof text === 'string' && !/[\0\ufffd]/.test(text) ? text : refuse('path');
}

/**
 * @param {unknown} value
 * @param {string} what
 * @returns {number}
 */
function toCount(value, what) {
  return Number.isSafeInteger(value) && Number(value) >= 0 ? Number(value) : refuse(what);
}

/** @param {unknown} position */
const toPosition = (position) => ((position ?? -1) === -1 ? null : toCount(position, 'position'));

/** @type {Record<string, (value: any) => boolean>} The values of an option that are modelled. */
const ACCEPTED = {
  encoding: (value) => value === null || bufferClass().isEncoding(value),
  // Whether a file may be used without its owner's permissions depends on who runs the program.
  mode: (value) => Number.isInteger(value) && [0o600, 0o700].includes(value & ~0o77),
  signal: (value) => typeof value?.aborted === 'boolean',
  force: (value) => typeof value === 'boolean',
  recursive: (value) => typeof value === 'boolean',
  throwIfNoEntry: (value) => typeof value === 'boolean',
  withFileTypes: (value) => typeof value === 'boolean',
};

/**
 * @param {unknown} given An object, an encoding or nothing.
 * @param {string[]} known
 * @returns {Options}
 */
function toOptions(given, known) {
  /** @type {Options} */
  const options = typeof given === 'string' ? { encoding: given } : (given ?? {});
  if (typeof options !== 'object') refuse('options argument');
  for (const name in options) {
    const value = options[name];
    const accepted = known.includes(name) && ACCEPTED[name]?.(value) !== false;
    if (!accepted && value !== undefined) unmodelled(`this use of fs's option "${name}"`);
  }
  return options;
}

/**
 * @param {unknown} flags
 * @returns {number}
 */
function toFlags(flags) {
  const { O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND } = require('./constants');
  if (typeof flags === 'number') {
    const known = O_WRONLY | O_RDWR | O_CREAT | O_EXCL | O_TRUNC | O_APPEND;
    return flags & ~known || flags % 4 === 3 ? refuse('flag') : flags;
  }
  if (typeof flags !== 'string' || !/^(r|[wa]x?)\+?$/.test(flags)) return refuse('flag');
  const both = flags.endsWith('+');
  if (flags[0] === 'r') return both ? O_RDWR : 0;
  const start = O_CREAT | (flags[0] === 'w' ? O_TRUNC : O_APPEND);
  return start | (both ? O_RDWR : O_WRONLY) | (flags[1] === 'x' ? O_EXCL : 0);
}

/**
 * @param {unknown} view
 * @returns {Uint8Array} The same memory.
 */
function toView(view) {
  if (!ArrayBuffer.isView(view)) return refuse('buffer');
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/**
 * @param {unknown} data
 * @param {string | null} [encoding]
 * @returns {Uint8Array}
 */
function toBytes(data, encoding) {
  if (typeof data !== 'string') return toView(data);
  if (encoding) return bufferClass().from(data, encoding);
  return new Uint8Array(require('../host').encodeUtf8(data));
}

/**
 * @param {Uint8Array} bytes Not used afterwards.
 * @param {string | null} [encoding]
 */
function fromBytes(bytes, encoding) {
  if (encoding === 'utf8') return require('../host').decodeUtf8(bytes);
  const buffer = bufferClass().from(bytes.buffer, bytes.byteOffset, bytes.length);
  return encoding ? buffer.toString(encoding) : buffer;
}

/** @param {Signal | undefined} signal */
function throwIfAborted(signal) {
  if (!signal?.aborted) return;
  const { AbortError } = require('../errors');
  throw new AbortError(undefined, { cause: signal.reason });
}

module.exports = {
  bufferClass,
  fromBytes,
  refuse,
  throwIfAborted,
  toBytes,
  toCount,
  toFlags,
  toOptions,
  toPath,
  toPosition,
  toView,
};
