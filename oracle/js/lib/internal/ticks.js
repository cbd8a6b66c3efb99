'use strict';
// The tick queue, and what one drain does. The model decides when there is one.

const host = require('./host');
const { Step, onStep } = require('./steps');

const { apply } = Reflect;

/** @typedef {{ callback: Function, args: unknown[], next: Tick | undefined }} Tick */

/** @type {Tick | undefined} */
let first;
/** @type {Tick | undefined} */
let last;
let closed = false;

/**
 * Set while rejections wait to be reported. It returns whether it emitted anything.
 * @type {(() => boolean) | undefined}
 */
let reportRejections;

/** @param {unknown} callback */
function checkCallback(callback) {
  if (typeof callback === 'function') return;
  const { hideUnless, invalidArgType } = require('./errors');
  const error = invalidArgType('callback', 'function', callback);
  hideUnless('bad_callback_is_arg_type', error, 'code message');
  throw error;
}

/**
 * @template {unknown[]} Args
 * @param {(...args: Args) => unknown} callback
 * @param {Args} args
 */
function nextTick(callback, ...args) {
  checkCallback(callback);
  if (closed) return;
  const tick = { callback, args, next: undefined };
  if (last === undefined) first = tick;
  else last.next = tick;
  last = tick;
}

/**
 * A throw from the callback does not end the drain (throw-in-microtask).
 * @param {() => unknown} callback
 */
function queueMicrotask(callback) {
  if (typeof callback !== 'function') require('./errors').validateFunction(callback, 'callback');
  host.queueJob(() => {
    try {
      callback();
    } catch (error) {
      require('./uncaught').raise(error, 'uncaughtException');
    }
  });
}

/**
 * A throw from a tick ends the drain, and the rest wait for the next (throw-ends-drain).
 * (tick-fifo, tick-drains-fully, tick-before-microtask, tick-waits-for-microtasks,
 * rejection-after-drain)
 */
function drain() {
  do {
    while (first !== undefined) {
      const { callback, args, next } = first;
      first = next;
      if (next === undefined) last = undefined;
      apply(callback, undefined, args);
    }
    host.runJobs();
  } while (first !== undefined || reportRejections?.());
  reportRejections = undefined;
}

onStep(Step.DRAIN, drain);

module.exports = {
  nextTick,
  queueMicrotask,
  checkCallback,
  drain,
  isQueued: () => first !== undefined || reportRejections !== undefined,
  /** @param {() => boolean} report */
  expectRejections(report) {
    reportRejections = report;
  },
  /** Once the process is exiting, new ticks are dropped. */
  close() {
    closed = true;
  },
};
