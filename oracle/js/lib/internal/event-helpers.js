'use strict';
// The functions of node:events that take an emitter or an EventTarget, and an emitter's rare paths.

const host = require('./host');
const errors = require('./errors');
const { nextTick, queueMicrotask } = require('./ticks');

const { AbortError, invalidArgType, validateAbortSignal } = errors;

const targets = () => require('./event-target');

/**
 * @param {unknown} limit
 * @param {string} name
 */
function validateLimit(limit, name) {
  if (typeof limit === 'number' && limit >= 0) return;
  if (!host.has('listener_limit_is_validated'))
    throw errors.outOfRange(name.replace('setMaxListeners', 'n'), 'a non-negative number', limit);
  errors.validateNumber(limit, name);
  throw errors.outOfRange(name, '>= 0', limit);
}

/**
 * @param {object} emitter
 * @param {string | symbol} type
 * @param {number} count
 * @param {number} limit
 */
function warnOfLeak(emitter, type, count, limit) {
  const owner = `[${emitter.constructor?.name}]`;
  const stated = host.has('leak_warning_states_limit') ? ` MaxListeners is ${limit}.` : '';
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${owner}.${stated} Use emitter.setMaxListeners() to increase limit`,
  );
  Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count });
  require('./process').emitWarning(warning); // Rule warning-is-a-tick.
}

/**
 * What emitting 'error' throws when nobody listens.
 * @param {unknown} value
 */
function unhandledError(value) {
  if (value instanceof Error) return value;
  const message = `Unhandled error. (${require('./inspect').inspect(value)})`;
  const error = errors.codedError(Error, 'ERR_UNHANDLED_ERROR', message);
  return Object.assign(error, { context: value });
}

/**
 * Turns the rejection of a listener's result into an 'error' event, one job and one tick later
 * (rule capture-rejections).
 * @param {any} emitter
 * @param {symbol} kCapture The key of the emitter's flag.
 * @param {any} result
 * @param {string | symbol} type
 * @param {unknown[]} args
 */
function captureRejection(emitter, kCapture, result, type, args) {
  /** @param {unknown} reason */
  const report = (reason) => {
    const handler = emitter[Symbol.for('nodejs.rejection')];
    if (typeof handler === 'function') return handler.call(emitter, reason, type, ...args);
    const capture = emitter[kCapture];
    // A rejection from an 'error' listener must not come back here.
    emitter[kCapture] = false;
    try {
      return emitter.emit('error', reason);
    } finally {
      emitter[kCapture] = capture;
    }
  };
  try {
    const { then } = result;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (/** @type {unknown} */ reason) => nextTick(report, reason));
  } catch (error) {
    emitter.emit('error', error);
  }
}

/** Listeners on emitters and event targets, which are removed together. */
class Subscriptions {
  /** @type {(() => void)[]} */
  #removers = [];

  /**
   * @param {any} source
   * @param {string | symbol} type
   * @param {(...args: any[]) => unknown} listener
   * @param {'on' | 'once'} how
   */
  add(source, type, listener, how) {
    if (typeof source.on === 'function') {
      source[how](type, listener);
      this.#removers.push(() => source.removeListener(type, listener));
    } else if (typeof source.addEventListener === 'function') {
      const once = how === 'once';
      source.addEventListener(type, listener, { once, [targets().kResistStop]: once });
      this.#removers.push(() => source.removeEventListener(type, listener));
    } else {
      throw invalidArgType('emitter', 'EventEmitter', source);
    }
  }

  clear() {
    for (const remove of this.#removers.splice(0)) remove();
  }
}

/** @param {any} signal */
const abortErrorOf = (signal) => new AbortError(undefined, { cause: signal.reason });

/** @param {any} options */
function liveSignal(options) {
  errors.validateObject(options, 'options');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.signal?.aborted) throw abortErrorOf(options.signal);
  return options.signal;
}

/**
 * It is async, and returns a promise, because Node's is: that adds a job to every result
 * (rule events-once-jobs).
 * @param {any} source
 * @param {string | symbol} type
 * @param {object} [options]
 */
async function once(source, type, options = {}) {
  const signal = liveSignal(options);
  return new Promise((resolve, reject) => {
    const listeners = new Subscriptions();
    /** @type {(settle: (value: unknown) => void, value: unknown) => void} */
    const finish = (settle, value) => {
      listeners.clear();
      settle(value);
    };
    listeners.add(source, type, (...args) => finish(resolve, args), 'once');
    if (type !== 'error' && typeof source.once === 'function') {
      listeners.add(source, 'error', (error) => finish(reject, error), 'once');
    }
    if (signal) listeners.add(signal, 'abort', () => finish(reject, abortErrorOf(signal)), 'once');
  });
}

/**
 * @param {any} options
 * @param {'high' | 'low'} which
 * @param {number} fallback
 */
function waterMark(options, which, fallback) {
  const mark = options[`${which}WaterMark`] ?? options[`${which}Watermark`] ?? fallback;
  errors.validateInteger(mark, `options.${which}WaterMark`, 1);
  return mark;
}

/** @type {(value: unknown, done: boolean) => object} */
const iteratorResult = (value, done) =>
  host.has('events_on_puts_done_first') ? { done, value } : { value, done };

/** Events not yet handed out, and calls of `next` that wait (rule events-on-buffers). */
class Backlog {
  /** @type {unknown[][]} */
  #events = [];
  /** @type {{ resolve: (result: object) => void, reject: (error: unknown) => void }[]} */
  #waiting = [];
  /** @type {unknown} */
  #error = null;
  #paused = false;
  #closed = false;
  listeners = new Subscriptions();

  /**
   * @param {any} source
   * @param {object} options
   */
  constructor(source, options) {
    this.source = source;
    this.high = waterMark(options, 'high', Number.MAX_SAFE_INTEGER);
    this.low = waterMark(options, 'low', 1);
  }

  /** @param {unknown[]} value */
  put(value) {
    if (this.#waiting.length > 0) {
      this.#waiting.shift()?.resolve(iteratorResult(value, false));
    } else if (this.#events.push(value) > this.high && !this.#paused) {
      this.#paused = true;
      this.source.pause();
    }
  }

  take() {
    if (this.#events.length > 0) {
      const value = this.#events.shift();
      if (this.#paused && this.#events.length < this.low) {
        this.source.resume();
        this.#paused = false;
      }
      return Promise.resolve(iteratorResult(value, false));
    }
    const error = this.#error;
    this.#error = null;
    if (error) return Promise.reject(error);
    if (this.#closed) return this.close();
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.#waiting.length > 0) this.#waiting.shift()?.reject(error);
    else this.#error = error;
    this.close();
  }

  close() {
    this.listeners.clear();
    this.#closed = true;
    const result = iteratorResult(undefined, true);
    for (const { resolve } of this.#waiting.splice(0)) resolve(result);
    return Promise.resolve(result);
  }
}

/**
 * @param {any} source
 * @param {string | symbol} type
 * @param {any} [options]
 */
function on(source, type, options = {}) {
  const signal = liveSignal(options);
  const full = host.has('events_on_takes_close');
  const backlog = new Backlog(source, full ? options : {});
  const { listeners } = backlog;
  listeners.add(source, type, (...args) => backlog.put(args), 'on');
  if (type !== 'error' && typeof source.on === 'function') {
    listeners.add(source, 'error', (error) => backlog.fail(error), 'on');
  }
  for (const closing of (full && options.close) || []) {
    listeners.add(source, closing, () => backlog.close(), 'on');
  }
  if (signal) listeners.add(signal, 'abort', () => backlog.fail(abortErrorOf(signal)), 'once');
  return {
    __proto__: Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype),
    next: () => backlog.take(),
    return: () => backlog.close(),
    /** @param {unknown} error */
    throw(error) {
      if (error instanceof Error) return backlog.fail(error);
      throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
    },
  };
}

/**
 * @param {any} signal
 * @param {() => void} listener
 */
function addAbortListener(signal, listener) {
  validateAbortSignal(signal ?? null, 'signal');
  errors.validateFunction(listener, 'listener');
  const listeners = new Subscriptions();
  // Rule abort-listener-late.
  if (signal.aborted) queueMicrotask(() => listener());
  else listeners.add(signal, 'abort', listener, 'once');
  return { __proto__: null, [Reflect.get(Symbol, 'dispose')]: () => listeners.clear() };
}

/**
 * @param {unknown} source
 * @param {string} [name]
 */
function stateOfTarget(source, name = 'emitter') {
  const state = targets().stateOf(source);
  if (state === undefined) throw invalidArgType(name, ['EventEmitter', 'EventTarget'], source);
  return state;
}

/**
 * @param {any} source
 * @param {string} type
 * @returns {unknown[]}
 */
function getEventListeners(source, type) {
  if (typeof source.listeners === 'function') return source.listeners(type);
  return stateOfTarget(source).listeners(type);
}

/**
 * @param {any} source
 * @param {string} type
 */
function listenerCount(source, type) {
  return source.listenerCount?.(type) ?? getEventListeners(source, type).length;
}

/** @param {any} source */
function getMaxListeners(source) {
  return source?.getMaxListeners?.() ?? stateOfTarget(source).limit;
}

/**
 * @param {number} [limit]
 * @param {...any} sources
 */
function setMaxListeners(limit = require('../node/events').defaultMaxListeners, ...sources) {
  validateLimit(limit, 'setMaxListeners');
  if (sources.length === 0) require('../node/events').defaultMaxListeners = limit;
  for (const source of sources) {
    if (typeof source.setMaxListeners === 'function') source.setMaxListeners(limit);
    else stateOfTarget(source, 'eventTargets').setLimit(limit);
  }
}

module.exports = {
  addAbortListener,
  captureRejection,
  getEventListeners,
  getMaxListeners,
  listenerCount,
  on,
  once,
  setMaxListeners,
  unhandledError,
  validateLimit,
  warnOfLeak,
};
