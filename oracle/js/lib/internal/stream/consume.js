'use strict';
// Runs through an iterable in as many promise jobs as V8's `for await` takes.

const { Buffer } = require('../../node/buffer');
const { unmodelled } = require('../unmodelled');
const { releasesDiffer } = require('./base');

/** @param {any} value */
const isAsyncIterable = (value) => typeof value?.[Symbol.asyncIterator] === 'function';

/** @param {any} value */
const isIterable = (value) => isAsyncIterable(value) || typeof value?.[Symbol.iterator] === 'function';

/**
 * @param {any} iterable
 * @returns {AsyncIterator<any>}
 */
function openAsync(iterable) {
  if (isAsyncIterable(iterable)) return iterable[Symbol.asyncIterator]();
  if (!isIterable(iterable)) unmodelled('consuming a value that is not iterable');
  const iterator = iterable[Symbol.iterator]();
  /** @param {unknown} error */
  const rejected = (error) => {
    if (iterator.return) releasesDiffer('a rejected promise from a synchronous generator');
    throw error;
  };
  /** @param {'next' | 'return'} method */
  const step = (method) => {
    try {
      const { value, done } = iterator[method]();
      return Promise.resolve(value).then((settled) => ({ value: settled, done }), rejected);
    } catch (error) {
      return Promise.reject(error);
    }
  };
  const over = () => Promise.resolve({ value: undefined, done: true });
  return { next: () => step('next'), return: iterator.return ? () => step('return') : over };
}

/**
 * @template T
 * @param {unknown} iterable
 * @param {(items: any[]) => T} convert
 */
async function collect(iterable, convert) {
  const iterator = openAsync(iterable);
  const items = [];
  for (let step = await iterator.next(); !step.done; step = await iterator.next()) {
    items.push(step.value);
  }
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

module.exports = { isAsyncIterable, isIterable, json, openAsync, text, toArray };
