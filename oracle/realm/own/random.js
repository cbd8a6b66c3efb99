'use strict';
// The random numbers of node:crypto. A run is repeated with other numbers, and is undecided if that
// changes what the program does.

const { Buffer } = require('DELETED/node/buffer');
const host = require('../../engine/host');
const { Job, submit } = require('../../core/pool');
const { nextTick } = require('../../core/ticks');
const { unmodelled } = require('../../engine/unmodelled');

/** @typedef {(error: null | undefined, value: any) => void} Callback */

const LARGEST = 2 ** 24;
/** randomInt draws from a cache, and needs a trip only to refill it. */
const CACHED_DRAWS = 1024;

/** @param {string} call */
const refuse = (call) => unmodelled(`this use of crypto.${call}`);

let state = 1;

/**
 * One variant is low and differs from byte to byte, the other is high and constant, so that neither
 * a threshold nor a comparison of two values comes out the same in both.
 * @param {Uint8Array} bytes
 */
function scramble(bytes) {
  if (host.vary('a random value')) return bytes.fill(0xff);
  for (let index = 0; index < bytes.length; index++) {
    state = (state * 48271) % 0x7fffffff;
    bytes[index] = index === 0 ? 0 : state & 0xfe;
  }
  if (bytes.length === 1) bytes[0] = state++ % 8 & 0xfe;
  return bytes;
}

/**
 * @param {any} buffer
 * @param {any[]} range An offset and a size, in elements.
 */
function toBytes(buffer, [offset = 0, size = buffer?.length - offset]) {
  const whole = Number.isInteger(offset) && Number.isInteger(size) && offset >= 0 && size >= 0;
  if (!ArrayBuffer.isView(buffer) || !whole || offset + size > Reflect.get(buffer, 'length')) {
    return refuse('randomFill');
  }
  const width = Reflect.get(buffer, 'BYTES_PER_ELEMENT');
  return new Uint8Array(buffer.buffer, buffer.byteOffset + offset * width, size * width);
}

/**
 * @template T
 * @param {T} buffer
 * @param {unknown[]} range
 */
function randomFillSync(buffer, ...range) {
  scramble(toBytes(buffer, range));
  return buffer;
}

/**
 * @param {unknown} buffer
 * @param {any[]} rest
 */
function randomFill(buffer, ...rest) {
  const callback = rest.pop();
  if (typeof callback !== 'function') refuse('randomFill');
  const bytes = toBytes(buffer, rest);
  // The pool may fill the buffer at once.
  scramble(bytes);
  if (bytes.length === 0) callback(null, buffer);
  else submit(1, () => callback(null, buffer), Job.HOLDS_PLACE);
}

/**
 * @param {number} size
 * @param {Callback} [callback]
 */
function randomBytes(size, callback) {
  if (!Number.isInteger(size) || size < 0 || size > LARGEST) refuse('randomBytes');
  const buffer = Buffer.alloc(size);
  return callback === undefined ? randomFillSync(buffer) : randomFill(buffer, callback);
}

let draws = 0;
/** @type {(() => void)[]} */
const awaitingRefill = [];

/**
 * @param {number} min
 * @param {number} max
 */
function draw(min, max) {
  draws--;
  if (max - min === 1) return min;
  // The far end, or next to it, so that the two variants differ in parity too.
  return host.vary('a random value') ? max - 1 - ((max - min) % 2) : min;
}

/**
 * @param {number} min
 * @param {number} max
 * @param {Callback} callback
 */
function drawLater(min, max, callback) {
  if (draws > 0) {
    nextTick(callback, undefined, draw(min, max));
  } else if (awaitingRefill.push(() => drawLater(min, max, callback)) === 1) {
    const refill = () => {
      draws = CACHED_DRAWS;
      for (const retry of awaitingRefill.splice(0)) retry();
    };
    submit(1, refill, Job.HOLDS_PLACE);
  }
}

/** @param {any[]} args An optional minimum, a maximum and an optional callback. */
function randomInt(...args) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
  const [min, max] = args.length === 1 ? [0, ...args] : args;
  const whole = Number.isSafeInteger(min) && Number.isSafeInteger(max);
  // Over a wider range, draws are discarded often enough to move the next refill.
  if (!whole || args.length > 2 || max <= min || max - min > 2 ** 32) refuse('randomInt');
  if (callback) return drawLater(min, max, callback);
  if (draws === 0) draws = CACHED_DRAWS;
  return draw(min, max);
}

/** @param {unknown} [options] */
function randomUUID(options) {
  if (options !== undefined) refuse('randomUUID');
  const hex = randomFillSync(Buffer.alloc(15)).toString('hex');
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-8$4-');
}

module.exports = { randomBytes, randomFill, randomFillSync, randomInt, randomUUID };
