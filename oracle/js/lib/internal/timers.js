'use strict';
// Timeouts and intervals as the program sees them. Their lists and times are the model's.

const host = require('./host');
const { setImmediate, clearImmediate } = require('./immediates');
const { Slots } = require('./slots');
const { KEEPS_ALIVE, Effect, Step, onStep, progress } = require('./steps');
const { checkCallback } = require('./ticks');
const { adopt, promisifyAs, schedule } = require('./timer-objects');

const { apply } = Reflect;
const LONGEST_DELAY = 2 ** 31 - 1;
const REFED = 1;
const REPEATS = 2;

/** From so many timers on, it pays to know whether each always prints the same. */
const MANY = 1024;
const FIRST_KEEP_ALIVE_ID = 1024;

/**
 * Those that are in a list, and an interval that is running.
 * @type {Slots<Timeout>}
 */
const waiting = new Slots();

/**
 * Those that the program has turned into a number.
 * @type {Map<string, Timeout>}
 */
const byNumber = new Map();

/**
 * Node's numbers rise in the order of creation. A count of all timers would keep histories from
 * merging, so only the script's are counted until the program asks for a number.
 */
let counted = 0;
/** @type {number[] | undefined} From then on: counts that are left for the timers in between. */
let reserved;

/** @type {Set<string>} */
const warned = new Set();

/**
 * (timer-delay-warning)
 * @param {number} delay One that is out of range.
 */
function warnOfDelay(delay) {
  /** @type {(problem: string, name: string) => void} */
  const warn = (problem, name) =>
    require('./process').emitWarning(`${delay} ${problem}.\nTimeout duration was set to 1.`, name);
  if (delay > LONGEST_DELAY) {
    warn('does not fit into a 32-bit signed integer', 'TimeoutOverflowWarning');
    return;
  }
  const name = delay < 0 ? 'TimeoutNegativeWarning' : 'TimeoutNaNWarning';
  if (delay >= 0 || warned.has(name) || !host.has('odd_delays_warn')) return;
  warned.add(name);
  warn(delay < 0 ? 'is a negative number' : 'is not a number', name);
}

/** @param {string} what */
function requireSharedAlarm(what) {
  if (host.has('alarm_per_list')) host.undecided(`${what} is not modelled for Node 10`);
}

/**
 * (timer-delay-coercion)
 * @param {any} given
 */
function delayOf(given) {
  const delay = given === undefined ? 1 : given * 1;
  if (!(delay >= 1 && delay <= LONGEST_DELAY)) {
    warnOfDelay(delay);
    return 1;
  }
  if (delay % 1 !== 0) requireSharedAlarm('a fractional delay');
  return delay - (delay % 1);
}

class Timeout {
  /** It is 0 while the timer is not among those that wait. */
  #id = 0;
  #wantedId;
  #count = reserved || progress.kind === Step.MAIN ? ++counted : 0;
  #delay;
  #due = 0;
  #flags;
  #args;
  /** @type {Function | undefined} */
  #callback;
  /** @type {'listed' | 'running' | 'fired' | 'cleared'} */
  #state = 'listed';
  /** @type {number | undefined} */
  #number;

  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[]} args
   * @param {number} flags
   * @param {number} [wantedId]
   */
  constructor(callback, delay, args, flags, wantedId) {
    this.#wantedId = wantedId;
    checkCallback(callback);
    this.#delay = delayOf(delay);
    this.#callback = callback;
    this.#args = args;
    this.#flags = flags;
    this.#list(Effect.TIMER_SET);
    if (this.#count === MANY && progress.kind === Step.MAIN)
      require('../analysis/stateless').reportIfStateless();
  }

  /** @param {number} effect */
  #list(effect) {
    this.#state = 'listed';
    this.#due = schedule.ms + this.#delay;
    this.#id ||= waiting.add(this, this.#wantedId);
    host.effect(effect, this.#id, this.#delay, this.#flags);
  }

  /** @param {'fired' | 'cleared'} state */
  #end(state) {
    this.#state = state;
    if (this.#id !== 0) waiting.remove(this.#id);
    this.#id = 0;
    if (this.#number !== undefined) byNumber.delete(`${this.#number}`);
  }

  /** @param {boolean} refed */
  #setRef(refed) {
    if (!refed) requireSharedAlarm('unref() of a timer');
    this.#flags = (this.#flags & ~REFED) | (refed ? REFED : 0);
    if (this.#state === 'listed') host.effect(Effect.TIMER_REF, this.#id, +refed);
    return this;
  }

  ref() {
    return this.#setRef(true);
  }

  unref() {
    return this.#setRef(false);
  }

  hasRef() {
    return (this.#flags & REFED) !== 0;
  }

  /**
   * It revives a timer that has fired, and not one that was cleared first (timer-refresh,
   * timer-refresh-after-clear).
   */
  refresh() {
    requireSharedAlarm('refresh() of a timer');
    if (this.#state === 'cleared') return this;
    if (this.#state === 'listed') host.effect(Effect.TIMER_UNLINK, this.#id, 0);
    if (this.#state === 'fired' && this.#number !== undefined)
      host.doubt('the number of a timer that has fired and been refreshed is not modelled');
    this.#list(Effect.TIMER_SET);
    return this;
  }

  close() {
    this.#callback = undefined;
    if (this.#state === 'fired' || this.#state === 'cleared') return this;
    host.effect(Effect.TIMER_CLEAR, this.#id, this.#delay, this.#flags);
    this.#end('cleared');
    return this;
  }

  [Symbol.toPrimitive]() {
    if (!host.has('has_node_scheme')) host.undecided('the number of a timer is not modelled here');
    if (this.#number === undefined) {
      const variant = host.vary('the number of a timer');
      reserved ??= [++counted, ++counted];
      // The two engines give two timers that were not counted their two orders.
      this.#count ||= (variant ? reserved.shift() : reserved.pop()) ?? 0;
      if (this.#count === 0) host.doubt("the order of these timers' numbers is not modelled");
      this.#number = 1 + 1000 * variant + (this.#count || ++counted);
      byNumber.set(`${this.#number}`, this);
    }
    return this.#number;
  }

  get _destroyed() {
    requireSharedAlarm('_destroyed');
    return this.#state === 'fired' || this.#state === 'cleared';
  }

  /**
   * An interval goes back in its list even if it throws, before any listener hears of that.
   * (timer-arguments)
   */
  #fire() {
    schedule.reach(this.#due);
    this.#state = 'running';
    if (!(this.#flags & REPEATS)) waiting.retire(this.#id).#id = 0;
    const callback = this.#callback;
    try {
      if (callback !== undefined) apply(callback, this, this.#args);
    } finally {
      if (this.#flags & REPEATS && this.#callback !== undefined) this.#list(Effect.TIMER_REPEAT);
      else if (this.#state === 'running') this.#end('fired');
    }
  }

  static {
    onStep(Step.TIMER, (id) => waiting.byId[id].#fire());
  }
}

adopt(Timeout, 'a timer', '_idleTimeout _idleStart _idleNext _idlePrev _onTimeout _repeat');

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
function setTimeout(callback, delay, ...args) {
  return new Timeout(callback, delay, args, REFED);
}

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
function setInterval(callback, delay, ...args) {
  return new Timeout(callback, delay, args, REFED | REPEATS);
}

/**
 * An unreferenced timer whose id is the same whenever it is set.
 * @param {() => void} callback
 * @param {number} delay
 * @param {number} handleId
 */
function setKeepAliveTimeout(callback, delay, handleId) {
  return new Timeout(callback, delay, [], KEEPS_ALIVE, FIRST_KEEP_ALIVE_ID + handleId);
}

/** @param {unknown} timer */
function clearTimeout(timer) {
  if (timer instanceof Timeout) timer.close();
  else if (typeof timer === 'number' || typeof timer === 'string')
    byNumber.get(`${timer}`)?.close();
}

/** @param {unknown} timer */
function clearInterval(timer) {
  clearTimeout(timer);
}

promisifyAs(setTimeout, 'setTimeout');

module.exports = {
  setKeepAliveTimeout,
  setTimeout,
  clearTimeout,
  setInterval,
  clearInterval,
  setImmediate,
  clearImmediate,
};
