'use strict';
// The tick queue, and what one drain does. The model decides when there is one.

const host = require('../engine/host');
const library = require('../engine/library');
const { Step, onStep } = require('./steps');
const { requireSwitch } = require('../engine/unmodelled');

const { apply } = Reflect;

/** @typedef {{ callback: Function, args: unknown[], next: Tick | undefined }} Tick */

/** @type {Tick | undefined} */
let first;
/** @type {Tick | undefined} */
let last;

/**
 * Set while rejections wait to be reported. It returns whether it emitted anything.
 * @type {(() => boolean) | undefined}
 */
let reportRejections;

/** @param {unknown} callback */
function checkCallback(callback) {
  if (typeof callback === 'function') return;
  requireSwitch('bad_callback_is_arg_type', 'a callback that is no function');
  library.require('internal/validators').validateFunction(callback, 'callback');
}

/** A run that is explained replaces these. */
const queues = {
  /** @type {(callback: Function, args: unknown[]) => void} */
  addTick(callback, args) {
    const tick = { callback, args, next: undefined };
    if (last === undefined) first = tick;
    else last.next = tick;
    last = tick;
  },

  /** @param {() => unknown} callback Its throw does not end the drain (throw-in-microtask). */
  addMicrotask(callback) {
    host.queueJob(() => {
      try {
        callback();
      } catch (error) {
        require('./uncaught').raise(error, 'uncaughtException');
      }
    });
  },

  /** @param {() => boolean} report */
  expectRejections(report) {
    reportRejections = report;
  },
};

/**
 * Once the process is exiting, new ticks are dropped.
 * @param {(...args: any[]) => unknown} callback
 * @param {unknown[]} args
 */
function nextTick(callback, ...args) {
  checkCallback(callback);
  if (!library.process._exiting) queues.addTick(callback, args);
}

/** @param {() => unknown} callback */
function queueMicrotask(callback) {
  checkCallback(callback);
  queues.addMicrotask(callback);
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
  queues,
};
