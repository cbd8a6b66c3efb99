'use strict';
// DisposableStack, AsyncDisposableStack and SuppressedError, which QuickJS lacks.

const { setTag, withUnknownMessage } = require('../members');
const { methodOf } = require('../runtime/async-iteration');
const { apply, construct, define, defineProperty, getPrototypeOf } = require('../natives');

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

/**
 * @typedef {object} Kind What tells the two classes of stack apart.
 * @property {string} name
 * @property {symbol} symbol
 * @property {(value: unknown) => Function | undefined} methodOf
 * @property {(take: (stack: any) => Disposer[]) => Function} disposeWith Makes the method that
 *   disposes. `take` gives up a stack's disposers, the newest first.
 */

/** @param {Kind} kind */
function stackClass(kind) {
  class Stack {
    /** @type {Disposer[] | undefined} */
    #disposers = [];

    constructor() {
      fallBack(this, new.target, Stack);
    }

    #pending() {
      return this.#disposers ?? refuse(ReferenceError);
    }

    /** @type {(callback: unknown, args: unknown[]) => void} */
    #call(callback, args) {
      const disposers = this.#pending();
      if (typeof callback !== 'function') refuse();
      disposers.push(() => apply(callback, undefined, args));
    }

    /** @param {unknown} value */
    use(value) {
      const disposers = this.#pending();
      const isNothing = value === null || value === undefined;
      const method = isNothing || (Object(value) === value && kind.methodOf(value)) || refuse();
      disposers.push(method === true ? undefined : () => apply(method, value, []));
      return value;
    }

    /** @type {(value: unknown, callback: unknown) => unknown} */
    adopt(value, callback) {
      this.#call(callback, [value]);
      return value;
    }

    /** @param {unknown} callback */
    defer(callback) {
      this.#call(callback, []);
    }

    move() {
      const moved = new Stack();
      moved.#disposers = this.#pending();
      this.#disposers = undefined;
      return moved;
    }

    get disposed() {
      return !this.#disposers;
    }

    static {
      const method = kind.disposeWith((stack) => {
        const disposers = stack.#disposers ?? [];
        stack.#disposers = undefined;
        return disposers.reverse();
      });
      define(this.prototype, method.name, method);
      define(this.prototype, kind.symbol, method);
    }
  }
  defineProperty(Stack, 'name', { value: kind.name });
  setTag(Stack);
  return Stack;
}

const DisposableStack = stackClass({
  name: 'DisposableStack',
  symbol: dispose,
  methodOf: (value) => methodOf(value, dispose),
  disposeWith: (take) =>
    ({
      dispose() {
        /** @type {Failure} */
        let failure;
        for (const disposer of take(this)) {
          try {
            disposer?.();
          } catch (error) {
            failure = failWith(failure, error);
          }
        }
        if (failure) throw failure.error;
      },
    }).dispose,
});

const AsyncDisposableStack = stackClass({
  name: 'AsyncDisposableStack',
  symbol: asyncDispose,
  methodOf(value) {
    const own = methodOf(value, asyncDispose);
    const sync = own ? undefined : methodOf(value, dispose);
    return sync ? async () => void apply(sync, value, []) : own;
  },
  disposeWith: (take) =>
    ({
      async disposeAsync() {
        /** @type {Failure} */
        let failure;
        const disposers = take(this);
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
      },
    }).disposeAsync,
});

module.exports = { AsyncDisposableStack, DisposableStack, SuppressedError };
