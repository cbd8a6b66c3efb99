'use strict';
// Immediates as the program sees them. Their queue is the model's.

const host = require('../engine/host');
const { Slots } = require('./slots');
const { Effect, Step, onStep } = require('./steps');
const { checkCallback } = require('./ticks');
const { adopt, promisifyAs } = require('./timer-objects');

const { apply } = Reflect;

/** @type {Slots<Immediate>} */
const waiting = new Slots();

/** A run that is made with a mistake replaces this. */
const model = {
  /** @type {(effect: number, id: number, refed: number) => void} */
  tell: (effect, id, refed) => host.effect(effect, id, refed),
};

/** @type {(immediate: Immediate) => void} */
let clear;

class Immediate {
  /** It is 0 once the immediate has run or been cleared. */
  #id;
  #callback;
  #args;
  #refed = true;

  /**
   * @param {Function} callback
   * @param {unknown[]} [args]
   */
  constructor(callback, args = []) {
    host.makeOpaque(this, 'an immediate');
    this.#callback = callback;
    this.#args = args;
    this.#id = waiting.add(this);
    model.tell(Effect.IMMEDIATE_SET, this.#id, 0);
  }

  /** @param {boolean} refed */
  #setRef(refed) {
    if (!refed && host.has('alarm_per_list'))
      host.undecided('unref() of an immediate is not modelled for Node 10');
    this.#refed = refed;
    if (this.#id !== 0) model.tell(Effect.IMMEDIATE_REF, this.#id, +refed);
    return this;
  }

  ref() {
    return this.#setRef(true);
  }

  unref() {
    return this.#setRef(false);
  }

  hasRef() {
    return this.#refed && this.#id !== 0;
  }

  get _destroyed() {
    return this.#id === 0;
  }

  static {
    clear = (immediate) => {
      if (immediate.#id === 0) return;
      waiting.remove(immediate.#id);
      model.tell(Effect.IMMEDIATE_CLEAR, immediate.#id, +immediate.#refed);
      immediate.#id = 0;
    };
    onStep(Step.IMMEDIATE, (id) => {
      const immediate = waiting.retire(id);
      immediate.#id = 0;
      apply(immediate.#callback, immediate, immediate.#args);
    });
  }
}

/** @type {(callback: Function, ...args: unknown[]) => Immediate} */
function setImmediate(callback, ...args) {
  checkCallback(callback);
  return new Immediate(callback, args);
}

/**
 * (immediate-clear-checks-type)
 * @param {any} immediate
 */
function clearImmediate(immediate) {
  if (immediate instanceof Immediate) clear(immediate);
  else if (immediate && !immediate._destroyed && !host.has('clear_immediate_checks_type'))
    host.undecided('clearImmediate() of something else corrupts the queues of this Node release');
}

adopt(Immediate, '_idleNext _idlePrev _onImmediate _argv', clearImmediate);
promisifyAs(setImmediate, 'setImmediate');

module.exports = { Immediate, clearImmediate, model, setImmediate };
