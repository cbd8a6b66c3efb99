'use strict';
// The async iteration protocol, job for job as in V8. QuickJS's own `for await` calls `return`
// after a normal end, does not await it after an early one, and closes a sync iterator that yields
// a rejection, as only newer releases do. (for-await-jobs)

const host = require('../host');
const { withUnknownMessage } = require('../members');

/** @typedef {(value: any) => void} Reaction */

/** V8's message would quote the source. */
const protocolError = () => withUnknownMessage(new TypeError(), 'an iteration error');

/** @param {any} result */
function checkResult(result) {
  if (Object(result) !== result) throw protocolError();
  return result;
}

/** @type {(owner: any, key: string | symbol) => Function | undefined} */
function methodOf(owner, key) {
  const method = owner[key] ?? undefined;
  if (method !== undefined && typeof method !== 'function') throw protocolError();
  return method;
}

/**
 * Node 10 awaits a new promise even when it is given one (await-jobs-older-editions).
 * @param {unknown} value
 */
const wrap = (value) => new Promise((resolve) => resolve(value));

/** @type {(value: unknown, fulfilled: Reaction, rejected: Reaction) => Promise<void>} */
async function awaitThen(value, fulfilled, rejected) {
  let result;
  try {
    result = await (host.has('await_takes_one_job') ? value : wrap(value));
  } catch (error) {
    rejected(error);
    return;
  }
  fulfilled(result);
}

/**
 * If reading a promise's `constructor` throws, QuickJS's `await` rejects the whole function at once
 * and skips its `catch`.
 * @type {(value: unknown, fulfilled: Reaction, rejected: Reaction) => void}
 */
function whenSettled(value, fulfilled, rejected) {
  const promise = awaitThen(value, fulfilled, rejected);
  const state = host.promiseState(promise);
  if (state?.[0] !== 'rejected') return;
  host.markAsHandled(promise);
  rejected(state[1]);
}

/** Presents a sync iterator as an async one, which awaits each value. */
class AsyncFromSync {
  /** @param {any} iterator */
  constructor(iterator) {
    this.iterator = iterator;
    this.advance = iterator.next;
  }

  /** @param {...unknown} args */
  next(...args) {
    return new Promise((resolve, reject) =>
      this.#forward(this.advance, args, resolve, reject, true),
    );
  }

  /** @param {...unknown} args */
  return(...args) {
    return new Promise((resolve, reject) => {
      const method = methodOf(this.iterator, 'return');
      if (method) this.#forward(method, args, resolve, reject, false);
      else resolve({ value: args[0], done: true });
    });
  }

  /** @param {...unknown} args */
  throw(...args) {
    return new Promise((resolve, reject) => {
      const method = methodOf(this.iterator, 'throw');
      if (method) return this.#forward(method, args, resolve, reject, true);
      if (!host.has('rejection_closes_sync_iterator')) throw args[0];
      methodOf(this.iterator, 'return')?.call(this.iterator);
      throw protocolError();
    });
  }

  /**
   * @param {Function} method
   * @param {unknown[]} args
   * @param {Reaction} resolve
   * @param {Reaction} reject
   * @param {boolean} closes Whether a rejected value is a reason to close the iterator
   *   (rule for-await-sync-rejection).
   */
  #forward(method, args, resolve, reject, closes) {
    const { done, value } = checkResult(Reflect.apply(method, this.iterator, args));
    /** @type {Reaction} */
    const fail = (error) => {
      if (closes && !done && host.has('rejection_closes_sync_iterator')) this.#closeQuietly();
      reject(error);
    };
    whenSettled(value, (result) => resolve({ value: result, done: Boolean(done) }), fail);
  }

  #closeQuietly() {
    try {
      methodOf(this.iterator, 'return')?.call(this.iterator);
    } catch {
      // The rejection that caused the close is the one to report.
    }
  }
}

/** @param {any} iterable */
function asyncIteratorOf(iterable) {
  if (iterable === null || iterable === undefined) throw protocolError();
  const own = methodOf(iterable, Symbol.asyncIterator);
  const method = own ?? methodOf(iterable, Symbol.iterator);
  if (method === undefined) throw protocolError();
  const iterator = checkResult(method.call(iterable));
  return own ? iterator : new AsyncFromSync(iterator);
}

/** One `for await` loop. The loop itself awaits what `next` and `close` return. */
class Loop {
  /** Whether leaving now would be leaving early. */
  #open = false;
  /** @type {Function | undefined} */
  #finish;

  /** @param {unknown} iterable */
  constructor(iterable) {
    this.iterator = asyncIteratorOf(iterable);
    this.advance = this.iterator.next;
  }

  next() {
    this.#open = false;
    return Reflect.apply(this.advance, this.iterator, []);
  }

  /** @param {any} result */
  take(result) {
    if (checkResult(result).done) return false;
    this.value = result.value;
    this.#open = true;
    return true;
  }

  /** Whether there is something to close. It is so at most once. */
  leave() {
    if (!this.#open) return false;
    this.#open = false;
    this.#finish = methodOf(this.iterator, 'return');
    return this.#finish !== undefined;
  }

  close() {
    return this.#finish?.call(this.iterator);
  }
}

module.exports = { Loop, asyncIteratorOf, checkResult, methodOf, protocolError, whenSettled, wrap };
