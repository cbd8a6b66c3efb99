'use strict';
// What both sides of a stream take from its options, and what they accept as bytes.

const host = require('../host');
const { Buffer } = require('../../node/buffer');
const { invalidArgType, invalidArgValue, validateInteger } = require('../errors');
const { releasesDiffer } = require('./base');

/** @type {{ objects: number, bytes?: number }} */
const defaults = { objects: 16 };

/** @param {boolean} [objectMode] */
function getDefaultHighWaterMark(objectMode) {
  if (objectMode) return defaults.objects;
  defaults.bytes ??= (host.has('streams_buffer_64_kib') ? 64 : 16) * 1024;
  return defaults.bytes;
}

/**
 * @param {boolean} objectMode
 * @param {number} value
 */
function setDefaultHighWaterMark(objectMode, value) {
  validateInteger(value, 'value', 0);
  defaults[objectMode ? 'objects' : 'bytes'] = value;
}

/**
 * @param {any} options
 * @param {'readable' | 'writable'} [side] Given for a duplex, which has options for each side.
 * @returns {{ objectMode: boolean, highWaterMark: number, defaultEncoding: string }}
 */
function sideOptions(options, side) {
  const objectMode = Boolean(options.objectMode || (side && options[`${side}ObjectMode`]));
  const key = side ? `${side}HighWaterMark` : 'highWaterMark';
  const highWaterMark =
    options.highWaterMark ?? options[key] ?? getDefaultHighWaterMark(objectMode);
  if (!Number.isInteger(highWaterMark) || highWaterMark < 0) {
    throw invalidArgValue(`options.${key}`, highWaterMark);
  }
  const defaultEncoding = options.defaultEncoding ?? 'utf8';
  if (!Buffer.isEncoding(defaultEncoding)) releasesDiffer('an unknown default encoding');
  return { objectMode, highWaterMark, defaultEncoding };
}

/**
 * Installs the functions among the options as the stream's `_read`, `_write` and so on.
 * @param {any} stream
 * @param {any} options
 * @param {string[]} names
 */
function adoptMethods(stream, options, names) {
  for (const name of names) {
    if (typeof options[name] === 'function') stream[`_${name}`] = options[name];
  }
}

/**
 * @param {unknown} chunk Anything but a string.
 * @returns {any} A Buffer over the same memory, or undefined if the chunk is not bytes.
 */
function asBuffer(chunk) {
  if (Buffer.isBuffer(chunk)) return chunk;
  if (!ArrayBuffer.isView(chunk)) return undefined;
  if (!(chunk instanceof Uint8Array) && !host.has('streams_take_any_view')) return undefined;
  return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
}

/** @param {unknown} chunk */
function notBytes(chunk) {
  const views = host.has('streams_take_any_view') ? ['TypedArray', 'DataView'] : ['Uint8Array'];
  return invalidArgType('chunk', ['string', 'Buffer', ...views], chunk);
}

module.exports = {
  adoptMethods,
  asBuffer,
  getDefaultHighWaterMark,
  notBytes,
  setDefaultHighWaterMark,
  sideOptions,
};
