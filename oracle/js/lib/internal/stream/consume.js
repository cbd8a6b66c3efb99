'use strict';
// Reads a stream, or any other iterable, to its end.

const { Loop } = require('../../engine/async-iteration');
const { Buffer } = require('../../node/buffer');
const { unmodelled } = require('../unmodelled');

/** @param {any} value */
const isAsyncIterable = (value) => typeof value?.[Symbol.asyncIterator] === 'function';

/** @param {any} value */
const isIterable = (value) =>
  isAsyncIterable(value) || typeof value?.[Symbol.iterator] === 'function';

/**
 * @template T
 * @param {unknown} iterable
 * @param {(items: any[]) => T} convert
 */
async function collect(iterable, convert) {
  const loop = new Loop(iterable);
  const items = [];
  while (loop.take(await loop.next())) items.push(loop.value);
  return convert(items);
}

/**
 * @param {unknown} stream
 * @param {unknown} options
 */
function toArray(stream, options) {
  if (options !== undefined) unmodelled('toArray() with options');
  return collect(stream, (items) => items);
}

/** @param {any[]} chunks */
function decode(chunks) {
  if (chunks.every((chunk) => typeof chunk === 'string')) return chunks.join('');
  if (!chunks.every((chunk) => chunk instanceof Uint8Array)) unmodelled('text() of mixed chunks');
  return `${Buffer.concat(chunks)}`.replace(/^\uFEFF/, '');
}

/** @param {unknown} stream */
const text = (stream) => collect(stream, decode);

/** @param {unknown} stream */
const json = async (stream) => JSON.parse(await text(stream));

module.exports = { isAsyncIterable, isIterable, json, text, toArray };
