'use strict';
// Async generators, job for job as in V8. QuickJS's own leave requests unanswered that queue behind
// the end, await the closing of a plain `for...of`, and know only the newest `yield*`.
// (async-generator-jobs)

const host = require('../host');
const { unmodelled } = require('../unmodelled');
const iteration = require('./async-iteration');

const { asyncIteratorOf, checkResult, methodOf, protocolError, whenSettled } = iteration;

/** @typedef {{ kind: string, value: unknown }} Resumption As by `next`, `return` or `throw`. */
/** @typedef {(outcome: unknown) => void} Reaction */
/** @typedef {Resumption & { resolve: Reaction, reject: Reaction }} Request */

/** What a body yields when it means something other than a plain `yield`. */
class Order {
  /**
   * @param {'await' | 'relay' | 'return'} action A relay is one value of a `yield*`.
   * @param {unknown} value
   */
  constructor(action, value) {
    this.action = action;
    this.value = value;
  }
}

/** @param {unknown} value */
const pause = (value) => new Order('await', value);

class Driver {
  /** @type {Request[]} */
  #queue = [];
  #busy = false;
  #relaying = false;
  #body;

  /** @param {any} body A generator, or undefined once it has ended. */
  constructor(body) {
    this.#body = body;
  }

  /** @type {(kind: string, value: unknown) => Promise<unknown>} */
  enqueue(kind, value) {
    const promise = new Promise((resolve, reject) =>
      this.#queue.push({ kind, value, resolve, reject }),
    );
    this.#serve();
    return promise;
  }

  /** Rule generator-drains-queue. */
  #serve() {
    while (!this.#busy && this.#queue.length > 0) {
      this.#busy = true;
      const { kind, value } = this.#queue[0];
      if (kind === 'return') this.#await(value, (result) => this.#resume(kind, result));
      else this.#resume(kind, value);
    }
  }

  /**
   * @param {unknown} value
   * @param {Reaction} fulfilled
   * @param {Reaction} [rejected]
   */
  #await(value, fulfilled, rejected = (error) => this.#resume('throw', error)) {
    /** @param {Reaction} react */
    const thenServe = (react) => (/** @type {unknown} */ outcome) => {
      react(outcome);
      this.#serve();
    };
    whenSettled(value, thenServe(fulfilled), thenServe(rejected));
  }

  /** @type {(how: 'resolve' | 'reject', outcome: any) => void} */
  #answer(how, outcome) {
    this.#queue.shift()?.[how](outcome);
    this.#busy = false;
  }

  /** @type {(kind: string, value: unknown) => void} */
  #resume(kind, value) {
    if (this.#body && this.#relaying) this.#run('next', { kind, value });
    else if (this.#body) this.#run(kind, value);
    else if (kind === 'throw') this.#answer('reject', value);
    else this.#answer('resolve', { value: kind === 'return' ? value : undefined, done: true });
  }

  /** @type {(method: string, argument: unknown) => void} */
  #run(method, argument) {
    this.#relaying = false;
    let step;
    try {
      step = this.#body[method](argument);
    } catch (error) {
      this.#body = undefined;
      this.#resume('throw', error);
      return;
    }
    if (step.done) this.#end(step.value);
    else if (step.value instanceof Order) this.#obey(step.value);
    else this.#await(step.value, (value) => this.#answer('resolve', { value, done: false }));
  }

  /** @param {unknown} value */
  #end(value) {
    this.#body = undefined;
    this.#resume('return', value);
  }

  /** @param {Order} order */
  #obey({ action, value }) {
    this.#relaying = action === 'relay';
    /** @param {unknown} result */
    const hand = (result) => this.#answer('resolve', { value: result, done: false });
    if (action === 'await') this.#await(value, (result) => this.#run('next', result));
    else if (action === 'return') this.#run('return', value);
    else if (host.has('yield_star_passes_values')) hand(value);
    else this.#await(value, hand);
  }
}

/**
 * `yield*` in an async generator.
 * @param {unknown} iterable
 * @returns {Generator<Order, unknown, any>}
 */
function* delegate(iterable) {
  const iterator = asyncIteratorOf(iterable);
  const { next } = iterator;
  /** @type {Resumption} */
  let { kind, value } = { kind: 'next', value: undefined };
  for (;;) {
    const method = kind === 'next' ? next : methodOf(iterator, kind);
    if (method === undefined && kind === 'return') yield new Order('return', yield pause(value));
    if (method === undefined) {
      const finish = methodOf(iterator, 'return');
      if (finish) checkResult(yield pause(finish.call(iterator)));
      throw protocolError();
    }
    const result = checkResult(yield pause(Reflect.apply(method, iterator, [value])));
    if (result.done)
      return kind === 'return' ? yield new Order('return', result.value) : result.value;
    ({ kind, value } = yield new Order('relay', result.value));
  }
}

/** @type {WeakMap<object, Driver>} */
const drivers = new WeakMap();

/** @type {object | undefined} */
let started;

/**
 * All that is left of the native body of a rewritten generator.
 * @type {(body: Function, receiver: unknown, args: IArguments) => void}
 */
function start(body, receiver, args) {
  if (!host.has('await_takes_one_job')) unmodelled('an async generator on Node 10');
  started = body.apply(receiver, args);
}

/**
 * A call of `next`, `return` or `throw`.
 * @type {(generator: any, kind: string, value: unknown, native: Function) => unknown}
 */
function request(generator, kind, value, native) {
  let driver = drivers.get(generator);
  if (driver === undefined) {
    // A generator that is ended before it has begun never runs its body.
    if (kind === 'next') Reflect.apply(native, generator, []);
    drivers.set(generator, (driver = new Driver(started)));
    started = undefined;
  }
  return driver.enqueue(kind, value);
}

module.exports = { delegate, pause, request, start };
