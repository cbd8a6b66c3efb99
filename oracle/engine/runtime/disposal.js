'use strict';
// The resources of `using` and `await using`, which QuickJS lacks.

const { withUnknownMessage } = require('../members');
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
    if (fallback) return async () => void Reflect.apply(fallback, value, []);
  }
  throw withUnknownMessage(new TypeError(), 'an error from `using`');
}

/** Those of one block. transform.js writes the `try` statement around it. */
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
   */
  add(value, isAsync) {
    const method = disposerOf(value, isAsync);
    if (method || isAsync) this.#stack.push({ value, method, isAsync });
    return this;
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.#failure) unmodelled('SuppressedError');
    this.#failure = { error };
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
        this.pending = Reflect.apply(resource.method, resource.value, []);
        if (resource.isAsync) return (this.#hasAwaited = true);
      } catch (error) {
        this.fail(error);
      }
    }
    if (this.#failure) throw this.#failure.error;
    return false;
  }
}

module.exports = { Resources };
