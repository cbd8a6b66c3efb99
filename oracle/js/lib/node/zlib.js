'use strict';
// node:zlib: the one-shot calls. Nothing is compressed: the oracle only remembers what went in, and
// gives it back to the matching call.

const host = require('../internal/host');
const { Job, submit } = require('../internal/pool');
const { nextTick } = require('../internal/ticks');
const { uncomputed } = require('../internal/uncomputed');
const { onlyThese, unmodelled } = require('../internal/unmodelled');
const { Buffer } = require('./buffer');

/** @typedef {{ error?: Error, result?: object, trips: number }} Outcome */

/** The output that one trip gives. */
const CHUNK = 16384;
/** Input whose compressed form is sure to fit a chunk. */
const SMALL = 16000;
/** The least output that was seen to need a second trip where small output needs one. */
const KNOWN_LARGE = 40000;

/** @type {WeakMap<object, { format: string, original: Uint8Array }>} */
const packed = new WeakMap();

/** @param {any} data */
function copyOf(data) {
  if (typeof data !== 'string' && !(data instanceof Uint8Array)) unmodelled('this input to zlib');
  return Buffer.from(data);
}

/**
 * @param {number} size Of the output.
 * @returns {number} A trip for each chunk, and one to flush.
 */
function tripsFor(size) {
  if (host.has('zlib_in_one_trip')) return size < KNOWN_LARGE ? 1 : 2;
  return Math.floor(size / CHUNK) + 2;
}

/**
 * @param {string} format
 * @param {unknown} data
 * @returns {Outcome} With NaN trips if the count depends on how well the data compresses.
 */
function compress(format, data) {
  const original = copyOf(data);
  const result = uncomputed('compressed data');
  packed.set(result, { format, original });
  return { result, trips: original.length > 0 && original.length <= SMALL ? tripsFor(1) : NaN };
}

/**
 * @param {string[]} formats
 * @param {any} data
 * @returns {Outcome}
 */
function expand(formats, data) {
  const known = packed.get(data);
  if (known && formats.includes(known.format)) {
    return { result: Buffer.from(known.original), trips: tripsFor(known.original.length) };
  }
  const [first, second] = known ? [] : copyOf(data);
  // A gzip header starts with 0x1f, and the two bytes of a deflate header are a multiple of 31.
  const headless = second !== undefined && first !== 0x1f && (first * 256 + second) % 31 !== 0;
  if (!headless || formats.includes('raw')) unmodelled('expanding data from elsewhere');
  const details = { errno: -3, code: 'Z_DATA_ERROR' };
  return { error: Object.assign(new Error('incorrect header check'), details), trips: 1 };
}

/** @type {Record<string, (data: unknown) => Outcome>} */
const CALLS = {
  gzip: (data) => compress('gzip', data),
  deflate: (data) => compress('deflate', data),
  deflateRaw: (data) => compress('raw', data),
  gunzip: (data) => expand(['gzip'], data),
  inflate: (data) => expand(['deflate'], data),
  inflateRaw: (data) => expand(['raw'], data),
  unzip: (data) => expand(['gzip', 'deflate'], data),
};

/** @type {Record<string, Function>} */
const zlib = {};

for (const [name, call] of Object.entries(CALLS)) {
  zlib[`${name}Sync`] = (/** @type {unknown} */ data, /** @type {unknown} */ options) => {
    if (options !== undefined) unmodelled(`zlib.${name}Sync with options`);
    const { error, result } = call(data);
    if (error) throw error;
    return result;
  };
  zlib[name] = (/** @type {unknown} */ data, /** @type {any} */ callback) => {
    if (typeof callback !== 'function') return unmodelled(`zlib.${name} with options`);
    const { error, result, trips } = call(data);
    if (Number.isNaN(trips)) unmodelled(`zlib.${name} of empty or large input`);
    // The answer is a stream's 'end' or 'error' event, so a tick.
    const answer = () => nextTick(callback, ...(error ? [error] : [null, result]));
    return submit(trips, answer, Job.HOLDS_PLACE);
  };
}

module.exports = onlyThese(zlib, 'zlib');
