'use strict';
// Readable.from().

const { Buffer } = require('../../node/buffer');
const { invalidArgType } = require('../errors');
const { nextTick } = require('../ticks');
const { releasesDiffer } = require('./base');
const { isAsyncIterable, isIterable } = require('./consume');
const errors = require('./errors');

/**
 * Pushes until the stream is full or the iterator is done.
 * @param {any} stream
 * @param {any} iterator
 * @param {boolean} async
 * @param {() => void} whenFull
 */
async function fill(stream, iterator, async, whenFull) {
  try {
    for (;;) {
      const { value, done } = async ? await iterator.next() : iterator.next();
      if (done) return void stream.push(null);
      const promised = typeof value?.then === 'function';
      if (promised && async) releasesDiffer('Readable.from() on an async iterator of promises');
      const chunk = promised ? await value : value;
      if (chunk === null) throw errors.nullValue();
      if (!stream.push(chunk)) return whenFull();
    }
  } catch (error) {
    return void stream.destroy(error);
  }
}

/**
 * Lets the iterator run its clean-up.
 * @param {any} iterator
 * @param {unknown} error
 */
async function wind(iterator, error) {
  if (error !== null && error !== undefined && typeof iterator.throw === 'function') {
    const { value, done } = await iterator.throw(error);
    await value;
    if (done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

/**
 * @param {new (options: object) => any} Readable
 * @param {any} iterable
 * @param {any} options
 */
function from(Readable, iterable, options) {
  if (typeof iterable === 'string' || Buffer.isBuffer(iterable)) {
    const read = () => [iterable, null].forEach((chunk) => whole.push(chunk));
    const whole = new Readable({ objectMode: true, ...options, read });
    return whole;
  }
  if (!isIterable(iterable)) throw invalidArgType('iterable', ['Iterable'], iterable);
  if (options?.destroy) releasesDiffer('Readable.from() with a destroy option');
  const async = isAsyncIterable(iterable);
  const iterator = iterable[async ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options });
  let filling = false;
  stream._read = () => {
    if (filling) return;
    filling = true;
    fill(stream, iterator, async, () => (filling = false));
  };
  stream._destroy = (
    /** @type {unknown} */ error,
    /** @type {(error: unknown) => void} */ done,
  ) => {
    wind(iterator, error).then(
      () => nextTick(done, error),
      (thrown) => {
        if (error && thrown && thrown !== error)
          releasesDiffer('a second error in Readable.from()');
        nextTick(done, thrown || error);
      },
    );
  };
  return stream;
}

module.exports = { from };
