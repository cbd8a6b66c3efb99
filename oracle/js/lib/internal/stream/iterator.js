'use strict';
// The async iterator of a readable stream, with the promise jobs that each step takes.
// (stream-iteration)

const host = require('../host');
const { LIFE, releasesDiffer } = require('./base');
const errors = require('./errors');
const { finished } = require('./finished');
const { giveUp } = require('./traits');

/** One pass over a stream. */
class Reader {
  /** @type {unknown} Undefined while the stream goes on, then null or an error. */
  outcome;
  wake = () => {};

  /**
   * @param {any} stream
   * @param {boolean} destroyOnReturn
   */
  constructor(stream, destroyOnReturn) {
    this.stream = stream;
    this.destroyOnReturn = destroyOnReturn;
    this.onReadable = () => this.wake();
    stream.on('readable', this.onReadable);
    this.stopWatching = finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
      this.outcome = error ? errors.combine(this.outcome, error) : null;
      this.wake();
    });
  }

  read() {
    return this.stream.destroyed ? null : this.stream.read();
  }

  /** @returns {Promise<void>} */
  change() {
    return new Promise((resolve) => (this.wake = resolve));
  }

  /** @param {unknown} error */
  fail(error) {
    this.outcome = errors.combine(this.outcome, error);
    return this.outcome;
  }

  close() {
    const { stream, outcome } = this;
    const wanted = outcome || this.destroyOnReturn;
    const halfOpen = outcome === null && stream.allowHalfOpen === true && stream.writable;
    const spared = halfOpen && host.has('iteration_spares_half_open');
    if (wanted && (outcome === undefined || stream[LIFE].autoDestroy) && !spared) {
      giveUp(stream, null);
    } else {
      stream.off('readable', this.onReadable);
      this.stopWatching();
    }
  }
}

/** @param {() => Reader} open */
async function* generate(open) {
  const reader = open();
  try {
    for (;;) {
      const chunk = reader.read();
      if (chunk !== null) yield chunk;
      else if (reader.outcome) throw reader.outcome;
      else if (reader.outcome === null) return;
      else await reader.change();
    }
  } catch (error) {
    throw reader.fail(error);
  } finally {
    reader.close();
  }
}

/** @typedef {{ resolve(result: object): void, reject(error: unknown): void }} Answer */

/** Answers at once where it can, which saves the jobs that a generator spends on each yield. */
class DirectIterator {
  /** @type {Array<() => void>} The first is being served. */
  #requests = [];
  /** @type {Reader | undefined} */
  #reader;
  #done = false;
  #open;

  /** @param {() => Reader} open */
  constructor(open) {
    this.#open = open;
  }

  next() {
    return this.#request((answer) => this.#step(answer));
  }

  /** @param {unknown} value */
  return(value) {
    return this.#request((answer) => {
      this.#close();
      answer.resolve({ done: true, value });
    });
  }

  /** @param {unknown} error */
  throw(error) {
    return this.#request((answer) => {
      const failure = this.#done || !this.#reader ? error : this.#reader.fail(error);
      this.#close();
      answer.reject(failure);
    });
  }

  [Symbol.asyncIterator]() {
    return this;
  }

  /** @param {(answer: Answer) => void} serve */
  #request(serve) {
    return new Promise((resolve, reject) => {
      /** @param {(value: any) => void} settle */
      const thenNext = (settle) => (/** @type {unknown} */ value) => {
        settle(value);
        this.#requests.shift();
        this.#requests[0]?.();
      };
      const start = () => serve({ resolve: thenNext(resolve), reject: thenNext(reject) });
      if (this.#requests.push(start) === 1) start();
    });
  }

  /**
   * @param {Answer} answer
   * @returns {unknown}
   */
  #step(answer) {
    if (this.#done) return answer.resolve({ done: true, value: undefined });
    const reader = (this.#reader ??= this.#open());
    const value = reader.read();
    if (typeof value?.then === 'function') releasesDiffer('iterating over a stream of promises');
    if (value !== null) return answer.resolve({ done: false, value });
    if (reader.outcome === undefined) return reader.change().then(() => void this.#step(answer));
    const { outcome } = reader;
    this.#close();
    return outcome ? answer.reject(outcome) : this.#step(answer);
  }

  #close() {
    if (!this.#done) this.#reader?.close();
    this.#done = true;
  }
}

/**
 * @param {any} stream
 * @param {boolean} destroyOnReturn
 */
function iterate(stream, destroyOnReturn) {
  const open = () => new Reader(stream, destroyOnReturn);
  const direct = host.has('stream_iterator_answers_at_once');
  return Object.assign(direct ? new DirectIterator(open) : generate(open), { stream });
}

module.exports = { iterate };
