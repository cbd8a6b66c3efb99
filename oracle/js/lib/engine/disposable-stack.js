'use strict';
// DisposableStack, AsyncDisposableStack and SuppressedError, which QuickJS lacks.

const { setTag, withUnknownMessage } = require('../internal/members');
const { methodOf } = require('./async-iteration');
const { apply, construct, define, defineProperty, getPrototypeOf } = require('./natives');

/** @typedef {(() => unknown) | undefined} Disposer Undefined for a null that is still awaited. */
/** @typedef {{ error: unknown } | undefined} Failure */

const { dispose, asyncDispose } = Symbol;
const NativeError = Error;

/** @type {(Class?: ErrorConstructor) => never} */
function refuse(Class = TypeError) {
  throw withUnknownMessage(new Class(), 'an error from a DisposableStack');
}

/**
 * If `new.target` has no prototype, a built-in class falls back on its own, not on that of `Base`.
 * @type {(made: object, target: Function, Class: Function, Base?: Function) => void}
 */
function fallBack(made, target, Class, Base = Object) {
  if (getPrototypeOf(made) === Base.prototype && target.prototype !== Base.prototype)
    Object.setPrototypeOf(made, Class.prototype);
}

/** @type {(error: unknown, suppressed: unknown, message: unknown) => Error} */
function SuppressedError(error, suppressed, message) {
  const Class = new.target ?? SuppressedError;
  const made = construct(NativeError, [message], Class);
  fallBack(made, Class, SuppressedError, NativeError);
  define(made, 'error', error);
  define(made, 'suppressed', suppressed);
  return made;
}
Object.setPrototypeOf(SuppressedError, Error);
Object.setPrototypeOf(SuppressedError.prototype, Error.prototype);
defineProperty(SuppressedError, 'prototype', { writable: false });
define(SuppressedError.prototype, 'name', 'SuppressedError');
define(SuppressedError.prototype, 'message', '');

/** @type {(earlier: Failure, error: unknown) => Failure} */
const failWith = (earlier, error) => ({
  error: earlier
    ? SuppressedError(error, earlier.error, 'An error was suppressed during disposal')
    : error,
});

/** What the two kinds of stack share. */
class Disposers {
  /** @type {Disposer[] | undefined} */
  list = [];

  pending() {
    return this.list ?? refuse(ReferenceError);
  }

  /** @type {(value: unknown, find: (value: unknown) => Function | undefined) => void} */
  use(value, find) {
    const list = this.pending();
    const method = (Object(value) === value && find(value)) || refuse();
    list.push(() => apply(method, value, []));
  }

  /** @type {(callback: unknown, args: unknown[]) => void} */
  call(callback, args) {
    const list = this.pending();
    if (typeof callback !== 'function') refuse();
    list.push(() => apply(callback, undefined, args));
  }

  /** Gives them up, the newest first. */
  take() {
    /** @type {Disposer[]} */
    const list = this.list ?? [];
    this.list = undefined;
    return list.reverse();
  }

  /** @param {Disposers} other */
  moveTo(other) {
    other.list = this.pending();
    this.list = undefined;
  }
}

class DisposableStack {
  #own = new Disposers();

  constructor() {
    fallBack(this, new.target, DisposableStack);
  }

  /** @param {unknown} value */
  use(value) {
    this.#own.pending();
    if (value !== null && value !== undefined) this.#own.use(value, () => methodOf(value, dispose));
    return value;
  }

  dispose() {
    /** @type {Failure} */
    let failure;
    for (const disposer of this.#own.take()) {
      try {
        disposer?.();
      } catch (error) {
        failure = failWith(failure, error);
      }
    }
    if (failure) throw failure.error;
  }

  /** @type {(value: unknown, callback: unknown) => unknown} */
  adopt(value, callback) {
    this.#own.call(callback, [value]);
    return value;
  }

  /** @param {unknown} callback */
  defer(callback) {
    this.#own.call(callback, []);
  }

  move() {
    const moved = new DisposableStack();
    this.#own.moveTo(moved.#own);
    return moved;
  }

  get disposed() {
    return !this.#own.list;
  }
}

/** @param {unknown} value */
function asyncMethodOf(value) {
  const own = methodOf(value, asyncDispose);
  const sync = own ? undefined : methodOf(value, dispose);
  return sync ? async () => void apply(sync, value, []) : own;
}

class AsyncDisposableStack {
  #own = new Disposers();

  constructor() {
    fallBack(this, new.target, AsyncDisposableStack);
  }

  /** @param {unknown} value */
  use(value) {
    if (value === null || value === undefined) this.#own.pending().push(undefined);
    else this.#own.use(value, asyncMethodOf);
    return value;
  }

  async disposeAsync() {
    /** @type {Failure} */
    let failure;
    const disposers = this.#own.take();
    let hasAwaited = false;
    for (const disposer of disposers.filter((each) => each !== undefined)) {
      try {
        const result = disposer();
        hasAwaited = true;
        await result;
      } catch (error) {
        failure = failWith(failure, error);
      }
    }
    if (!hasAwaited && disposers.includes(undefined)) await undefined;
    if (failure) throw failure.error;
  }

  /** @type {(value: unknown, callback: unknown) => unknown} */
  adopt(value, callback) {
    this.#own.call(callback, [value]);
    return value;
  }

  /** @param {unknown} callback */
  defer(callback) {
    this.#own.call(callback, []);
  }

  move() {
    const moved = new AsyncDisposableStack();
    this.#own.moveTo(moved.#own);
    return moved;
  }

  get disposed() {
    return !this.#own.list;
  }
}

define(DisposableStack.prototype, dispose, DisposableStack.prototype.dispose);
define(AsyncDisposableStack.prototype, asyncDispose, AsyncDisposableStack.prototype.disposeAsync);
setTag(DisposableStack);
setTag(AsyncDisposableStack);

module.exports = { AsyncDisposableStack, DisposableStack, SuppressedError };
