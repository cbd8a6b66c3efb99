'use strict';
// The mistakes of oracle.h that lie in the library. Those about drains are the model's.

const host = require('../../engine/host');
const { Effect, Step, handlers, onStep } = require('../../core/steps');
const ticks = require('../../core/ticks');

const { apply } = Reflect;

function runTicksAsMicrotasks() {
  const { queues } = ticks;
  queues.addTick = (callback, args) => queues.addMicrotask(() => apply(callback, undefined, args));
}

function runMicrotasksFirst() {
  onStep(Step.DRAIN, () => {
    host.runJobs();
    ticks.drain();
  });
}

/** The model is told of a timer of 1 ms, whose id lies beyond those of real timers. */
function runImmediatesAsTimeouts() {
  const FIRST_ID = 1 << 20;
  /** @type {Record<number, (id: number, refed: number) => void>} */
  const asTimer = {
    [Effect.IMMEDIATE_SET]: (id) => host.effect(Effect.TIMER_SET, id, 1, 1),
    [Effect.IMMEDIATE_CLEAR]: (id, refed) => host.effect(Effect.TIMER_CLEAR, id, 1, refed),
    [Effect.IMMEDIATE_REF]: (id, refed) => host.effect(Effect.TIMER_REF, id, refed),
  };
  require('../../core/immediates').model.tell = (effect, id, refed) =>
    asTimer[effect](FIRST_ID + id, refed);
  const fire = handlers[Step.TIMER];
  onStep(Step.TIMER, (id) => (id < FIRST_ID ? fire(id) : handlers[Step.IMMEDIATE](id - FIRST_ID)));
}

function runClosesAsTicks() {
  const { prototype } = require('../../core/handle').Handle;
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
