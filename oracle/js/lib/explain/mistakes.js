'use strict';
// The mistakes of oracle.h that lie in the library. Those about drains are the model's.

const host = require('../internal/host');
const { Step, onStep } = require('../internal/steps');
const ticks = require('../internal/ticks');

const { apply } = Reflect;

function runTicksAsMicrotasks() {
  ticks.nextTick = (callback, ...args) => {
    ticks.checkCallback(callback);
    ticks.queueMicrotask(() => apply(callback, undefined, args));
  };
}

function runMicrotasksFirst() {
  onStep(Step.DRAIN, () => {
    host.runJobs();
    ticks.drain();
  });
}

function runImmediatesAsTimeouts() {
  const timers = () => require('../internal/timers');
  /** @type {(callback: Function, ...args: unknown[]) => unknown} */
  const setImmediate = (callback, ...args) => timers().setTimeout(callback, 0, ...args);
  const clearImmediate = (/** @type {unknown} */ timer) => timers().clearTimeout(timer);
  require('../internal/timer-objects').promisifyAs(setImmediate, 'setImmediate');
  Object.assign(require('../internal/immediates'), { setImmediate, clearImmediate });
}

function runClosesAsTicks() {
  const { prototype } = require('../internal/handle').Handle;
  const { close } = prototype;
  /** @this {typeof prototype} */
  prototype.close = function () {
    const turn = this.turns.close;
    this.turns = { ...this.turns, close: undefined };
    close.call(this);
    if (turn === undefined) return;
    ticks.nextTick(() => {
      const callbacks = turn();
      for (let next; !(next = callbacks.next(false)).done; ) next.value();
    });
  };
}

/** @type {Record<number, (() => void) | undefined>} By the numbers of lc_mistake. */
const makers = {
  1: runTicksAsMicrotasks,
  2: runMicrotasksFirst,
  5: runImmediatesAsTimeouts,
  6: runClosesAsTicks,
};

module.exports = { make: (/** @type {number} */ mistake) => makers[mistake]?.() };
