'use strict';
// These share the lists and the queue of the callback forms (rule timer-promises).

const host = require('../../internal/host');
const timers = require('../../internal/timers');
const { onlyThese } = require('../../internal/unmodelled');

/** @typedef {{ signal?: any, ref?: boolean }} Options */

const errors = () => require('../../internal/errors');

/** @param {any} signal */
const abortErrorOf = (signal) => new (errors().AbortError)(undefined, { cause: signal.reason });

/**
 * @param {unknown} delay
 * @param {Options | undefined} options
 * @returns {Options}
 */
function checkArguments(delay, options) {
  if (delay !== undefined && typeof delay !== 'number' && host.has('promised_delay_is_checked')) {
    errors().validateNumber(delay, 'delay');
  }
  if (options === undefined) return { ref: true };
  errors().validateObject(options, 'options');
  const { signal, ref = true } = options;
  errors().validateAbortSignal(signal, 'options.signal');
  errors().validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw abortErrorOf(signal);
  return { signal, ref };
}

/**
 * @param {any} signal
 * @param {() => void} listener
 * @returns {() => void} Removes the listener.
 */
function onAbort(signal, listener) {
  const { kResistStop } = require('../../internal/event-target');
  signal.addEventListener('abort', listener, { [kResistStop]: true });
  return () => signal.removeEventListener('abort', listener);
}

/**
 * Node's guarded `finally` goes through two promises more than the plain one, at a job each
 * (rule abort-cancels-wait).
 * @param {Promise<unknown>} promise
 * @param {() => void} action
 */
function guardedFinally(promise, action) {
  const copy = new Promise((resolve, reject) => promise.then(resolve, reject));
  return new Promise((resolve, reject) => copy.finally(action).then(resolve, reject));
}

/**
 * @param {unknown} delay
 * @param {Options | undefined} options
 * @param {(resolve: (value: unknown) => void) => any} start
 * @param {(handle: any) => void} clear
 */
function promised(delay, options, start, clear) {
  /** @type {(() => void) | undefined} */
  let forget;
  const promise = new Promise((resolve, reject) => {
    const { signal, ref } = checkArguments(delay, options);
    const handle = start(resolve);
    if (!ref) handle.unref();
    if (!signal) return;
    forget = onAbort(signal, () => {
      clear(handle);
      reject(abortErrorOf(signal));
    });
  });
  return forget ? guardedFinally(promise, forget) : promise;
}

/** @type {(delay?: number, value?: unknown, options?: Options) => Promise<unknown>} */
function setTimeout(delay, value, options = undefined) {
  /** @param {(value: unknown) => void} resolve */
  const start = (resolve) => timers.setTimeout(resolve, delay, value);
  return promised(delay, options, start, timers.clearTimeout);
}

/** @type {(value?: unknown, options?: Options) => Promise<unknown>} */
function setImmediate(value, options = undefined) {
  /** @param {(value: unknown) => void} resolve */
  const start = (resolve) => timers.setImmediate(resolve, value);
  return promised(undefined, options, start, timers.clearImmediate);
}

/**
 * Ticks that the consumer was too slow for are counted and handed out later
 * (rule interval-iterator).
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 */
async function* setInterval(delay, value, options = undefined) {
  const { signal, ref } = checkArguments(delay, options);
  let owed = 0;
  /** @type {((result?: unknown) => void) | undefined} */
  let waiting;
  /** @param {() => unknown} result */
  const wake = (result) => {
    waiting?.(result());
    waiting = undefined;
  };
  const interval = timers.setInterval(() => {
    owed++;
    wake(() => undefined);
  }, delay);
  if (!ref) interval.unref();
  const cancel = () => {
    timers.clearInterval(interval);
    wake(() => Promise.reject(abortErrorOf(signal)));
  };
  const forget = signal && onAbort(signal, cancel);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (waiting = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw abortErrorOf(signal);
  } finally {
    timers.clearInterval(interval);
    forget?.();
  }
}

class Scheduler {
  yield() {
    return setImmediate();
  }

  /** @type {(delay: number, options?: Options) => Promise<unknown>} */
  wait(delay, options) {
    const whole = options?.ref === undefined || host.has('scheduler_wait_takes_ref');
    return setTimeout(delay, undefined, whole ? options : { signal: options?.signal });
  }
}

const api = { setTimeout, setImmediate, setInterval, scheduler: new Scheduler() };
module.exports = onlyThese(api, 'timers/promises');
