'use strict';
// The resources of `using`, `await using` and DisposableStack, all of which QuickJS lacks.

const { withUnknownMessage } = require('../members');
const { apply, construct, define, defineProperty, getPrototypeOf } = require('../natives');
const { unmodelled } = require('../unmodelled');
const { methodOf } = require('./async-iteration');

const { dispose, asyncDispose } = Symbol;

/**
 * @param {unknown} value
 * @param {boolean} isAsync
 * @returns {Function | undefined}
 */
function disposerOf(value, isAsync) {
  if (value === null || value === undefined) return undefined;
  if (Object(value) === value) {
    const own = methodOf(value, isAsync ? asyncDispose : dispose);
    if (own) return own;
    const fallback = isAsync && methodOf(value, dispose);
    if (fallback) return async () => void apply(fallback, value, []);
  }
  throw withUnknownMessage(new TypeError(), 'an error about a resource');
}

/**
 * If `new.target` has no prototype, a built-in class falls back on its own, not on that of `Base`.
 * @type {(made: object, target: Function, Class: Function, Base: Function) => void}
 */
function fallBack(made, target, Class, Base) {
  if (getPrototypeOf(made) === Base.prototype && target.prototype !== Base.prototype)
    Object.setPrototypeOf(made, Class.prototype);
}

/** @type {(error: unknown, suppressed: unknown, message: unknown) => Error} */
function SuppressedError(error, suppressed, message) {
  const Class = new.target ?? SuppressedError;
  const made = construct(Error, [message], Class);
  fallBack(made, Class, SuppressedError, Error);
  define(made, 'error', error);
  define(made, 'suppressed', suppressed);
  return made;
}
Object.setPrototypeOf(SuppressedError, Error);
Object.setPrototypeOf(SuppressedError.prototype, Error.prototype);
defineProperty(SuppressedError, 'prototype', { writable: false });
define(SuppressedError.prototype, 'name', 'SuppressedError');
define(SuppressedError.prototype, 'message', '');

const SUPPRESSED = 'An error was suppressed during disposal';

/** Those of one stack, or of one block, around which transform.js writes a `try` statement. */
class Resources {
  /** @type {{ value: unknown, method?: Function, isAsync: boolean }[]} */
  #stack = [];
  /** @type {{ error: unknown } | undefined} */
  #failure;
  /** An `await using` of nothing takes a job, unless another resource has. */
  #owesJob = false;
  #hasAwaited = false;

  /**
   * @param {unknown} value
   * @param {boolean} isAsync
   * @param {Function} [method]
   */
  add(value, isAsync, method = disposerOf(value, isAsync)) {
    if (method || isAsync) this.#stack.push({ value, method, isAsync });
    return this;
  }

  /** @param {unknown} error */
  fail(error) {
    const earlier = this.#failure;
    this.#failure = { error: earlier ? SuppressedError(error, earlier.error, SUPPRESSED) : error };
  }

  /**
   * Disposes of resources, the newest first, until one gives something to await.
   * @returns {boolean} Whether that happened. The thing is then in `pending`.
   */
  proceed() {
    for (;;) {
      const resource = this.#stack.at(-1);
      if (!resource?.isAsync && this.#owesJob && !this.#hasAwaited) {
        // V8 then calls the method that threw a second time.
        if (resource && this.#failure) unmodelled('an error beside an `await using` of nothing');
        this.#owesJob = false;
        this.pending = undefined;
        return true;
      }
      if (!resource) break;
      this.#stack.pop();
      this.#owesJob ||= !resource.method;
      if (!resource.method) continue;
      try {
        this.pending = apply(resource.method, resource.value, []);
        if (resource.isAsync) return (this.#hasAwaited = true);
      } catch (error) {
        this.fail(error);
      }
    }
    if (this.#failure) throw this.#failure.error;
    return false;
  }
}

module.exports = { Resources, SuppressedError, fallBack };
