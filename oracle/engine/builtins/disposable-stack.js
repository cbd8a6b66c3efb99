'use strict';
// DisposableStack and AsyncDisposableStack, which QuickJS lacks.

const { setTag, withUnknownMessage } = require('../members');
const { apply, define, defineProperty } = require('../natives');
const { Resources, SuppressedError, fallBack } = require('../runtime/disposal');

/** @type {(Class: ErrorConstructor) => never} */
function refuse(Class) {
  throw withUnknownMessage(new Class(), 'an error from a DisposableStack');
}

/** @param {boolean} isAsync */
function stackClass(isAsync) {
  class Stack {
    /** @type {InstanceType<typeof Resources> | undefined} */
    #resources = new Resources();

    constructor() {
      fallBack(this, new.target, Stack, Object);
    }

    #pending() {
      return this.#resources ?? refuse(ReferenceError);
    }

    #take() {
      const taken = this.#resources ?? new Resources();
      this.#resources = undefined;
      return taken;
    }

    /** @type {(callback: unknown, args: unknown[]) => void} */
    #call(callback, args) {
      const resources = this.#pending();
      if (typeof callback !== 'function') refuse(TypeError);
      resources.add(undefined, isAsync, () => apply(callback, undefined, args));
    }

    /** @param {unknown} value */
    use(value) {
      this.#pending().add(value, isAsync);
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
      moved.#resources = this.#pending();
      this.#resources = undefined;
      return moved;
    }

    get disposed() {
      return !this.#resources;
    }

    dispose() {
      this.#take().proceed();
    }

    async disposeAsync() {
      const resources = this.#take();
      while (resources.proceed()) {
        try {
          await resources.pending;
        } catch (error) {
          resources.fail(error);
        }
      }
    }
  }
  const { prototype } = Stack;
  Reflect.deleteProperty(prototype, isAsync ? 'dispose' : 'disposeAsync');
  if (isAsync) define(prototype, Symbol.asyncDispose, prototype.disposeAsync);
  else define(prototype, Symbol.dispose, prototype.dispose);
  defineProperty(Stack, 'name', { value: `${isAsync ? 'Async' : ''}DisposableStack` });
  setTag(Stack);
  return Stack;
}

module.exports = {
  AsyncDisposableStack: stackClass(true),
  DisposableStack: stackClass(false),
  SuppressedError,
};
