'use strict';
// Array.fromAsync, which QuickJS lacks.

const { unmodelled } = require('../unmodelled');
const { Loop, methodOf } = require('../runtime/async-iteration');

/**
 * @this {unknown}
 * @param {any} items
 * @param {(value: unknown, index: number) => unknown} [map]
 * @param {unknown} [receiver]
 */
async function fromAsync(items, map = undefined, receiver = undefined) {
  const iterable = Symbol.asyncIterator in Object(items) || Symbol.iterator in Object(items);
  if (!iterable || this !== Array)
    unmodelled('Array.fromAsync for anything but iterables and arrays');
  const values = [];
  const loop = new Loop(items);
  try {
    while (loop.take(await loop.next())) {
      values.push(map ? await map.call(receiver, loop.value, values.length) : loop.value);
    }
  } catch (error) {
    // Unlike `for await`, V8 closes the iterator here even if it was `next` that failed.
    const finish = methodOf(loop.iterator, 'return');
    try {
      if (finish) await finish.call(loop.iterator);
    } catch {
      // The first error is the one to report.
    }
    throw error;
  }
  return values;
}

module.exports = { fromAsync };
