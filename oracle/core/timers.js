'use strict';
// Timeouts and intervals as the program sees them. Their lists and times are the model's.

const host = require('../engine/host');
const library = require('../engine/library');
const { setSignature } = require('../engine/members');
const { unmodelled } = require('../engine/unmodelled');
const { Immediate, setImmediate, clearImmediate } = require('./immediates');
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
    library.process.emitWarning(`${delay} ${problem}.\nTimeout duration was set to 1.`, name);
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
  return delay;
}

/** @type {(timer: Timeout) => Timeout} Starts one that has just been made. */
let insert;

/**
 * Keeps a timer of the library's from firing. It has still read the loop's clock, which can bring
 * about a second pass over the timers.
 * @type {(timer: Timeout) => void}
 */
let mute;

/** While its `id` is set, the library is setting a timer of search/keep_alive.h. */
const keepAlive = { id: 0 };

class Timeout {
  /** It is 0 while the timer is not among those that wait. */
  #id = 0;
  /** @type {number | undefined} */
  #wantedId;
  #count = reserved || progress.kind === Step.MAIN ? ++counted : 0;
  #given;
  #delay;
  #due = 0;
  #flags;
  #args;
  /** @type {Function | null | undefined} */
  #callback;
  /** @type {'listed' | 'running' | 'muted' | 'fired' | 'cleared'} */
  #state = 'listed';
  /** @type {number | undefined} */
  #number;

  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[] | undefined} args
   * @param {boolean} repeats
   * @param {boolean} isRefed
   */
  constructor(callback, delay, args, repeats, isRefed) {
    host.makeOpaque(this, 'a timer');
    this.#given = delayOf(delay);
    this.#delay = this.#given - (this.#given % 1);
    this.#callback = callback;
    this.#args = args ?? [];
    this.#flags = (repeats ? REPEATS : 0) | (isRefed ? REFED : 0);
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
    return #id in this ? this.#setRef(false) : this;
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
    if (this.#state === 'cleared' || this.#given === -1) return this;
    if (this.#state === 'listed') host.effect(Effect.TIMER_UNLINK, this.#id, 0);
    if (this.#state === 'fired' && this.#number !== undefined)
      host.doubt('the number of a timer that has fired and been refreshed is not modelled');
    this.#list(Effect.TIMER_SET);
    return this;
  }

  close() {
    if (!this.#callback) return this;
    this.#callback = undefined;
    if (this.#state === 'fired' || this.#state === 'cleared') return this;
    if (this.#given === -1) unmodelled('clearing a timer whose fields were changed');
    if (this.#state !== 'muted')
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

  get _idleTimeout() {
    return this.#state === 'cleared' ? -1 : this.#given;
  }

  /** Old code stops an interval in this way, from its callback. */
  set _idleTimeout(delay) {
    if (delay !== -1 || this.#state !== 'running') unmodelled('changing the delay of a timer');
    this.#given = delay;
  }

  /** What a timer keeps of its callback once it has ended depends on the release. */
  get _onTimeout() {
    return this._destroyed ? unmodelled('the callback of a timer that has ended') : this.#callback;
  }

  /** A timer that is left without a callback stays in its list until it is due. */
  set _onTimeout(callback) {
    requireSharedAlarm('_onTimeout');
    if (callback && typeof callback !== 'function') unmodelled('a callback that is no function');
    this.#callback = callback;
  }

  get _repeat() {
    if (this.#given === -1) unmodelled('_repeat of a timer whose fields were changed');
    return this.#flags & REPEATS ? this.#given : null;
  }

  set _repeat(_delay) {
    unmodelled('changing whether a timer repeats');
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
      if (callback) apply(callback, this, this.#args);
    } finally {
      const repeats = this.#flags & REPEATS && callback && this._idleTimeout !== -1;
      if (repeats) this.#list(Effect.TIMER_REPEAT);
      else if (this.#state === 'running') this.#end('fired');
    }
  }

  static {
    mute = (timer) => {
      host.effect(Effect.TIMER_REF, timer.#id, 1);
      host.effect(Effect.TIMER_CLEAR, timer.#id, timer.#delay, timer.#flags | REFED);
      timer.#end('cleared');
      timer.#state = 'muted';
    };
    insert = (timer) => {
      if (keepAlive.id !== 0) {
        timer.#flags |= KEEPS_ALIVE;
        timer.#wantedId = FIRST_KEEP_ALIVE_ID + keepAlive.id;
      }
      timer.#list(Effect.TIMER_SET);
      if (timer.#count === MANY && progress.kind === Step.MAIN)
        require('./analysis/stateless').reportIfStateless();
      return timer;
    };
    onStep(Step.TIMER, (id) => waiting.byId[id].#fire());
  }
}

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
function setTimeout(callback, delay, ...args) {
  checkCallback(callback);
  return insert(new Timeout(callback, delay, args, false, true));
}

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
function setInterval(callback, delay, ...args) {
  checkCallback(callback);
  return insert(new Timeout(callback, delay, args, true, true));
}

/**
 * The time-out of a socket, and the like.
 * @param {() => void} callback
 * @param {number} delay
 */
function setUnrefTimeout(callback, delay) {
  return insert(new Timeout(callback, delay, undefined, false, false));
}

/** @type {(delay: any, name: string) => number} Checks one that a socket is given. */
function getTimerDuration(delay, name) {
  library.require('internal/validators').validateNumber(delay, name);
  const { ERR_OUT_OF_RANGE } = library.require('internal/errors').codes;
  if (delay < 0 || !Number.isFinite(delay))
    throw new ERR_OUT_OF_RANGE(name, 'a non-negative finite number', delay);
  if (delay <= LONGEST_DELAY) return delay;
  const problem = `${delay} does not fit into a 32-bit signed integer.`;
  const outcome = `Timer duration was truncated to ${LONGEST_DELAY}.`;
  library.process.emitWarning(`${problem}\n${outcome}`, 'TimeoutOverflowWarning');
  return LONGEST_DELAY;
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

const deprecated = () => unmodelled('making a timer of any object');
const ENROLLING = Object.fromEntries(
  ['_unrefActive', 'active', 'unenroll', 'enroll'].map((name) => [name, deprecated]),
);

adopt(Timeout, '_idleStart _idleNext _idlePrev _timerArgs', clearTimeout);
promisifyAs(setTimeout, 'setTimeout');
setSignature(Immediate, 2);
setSignature(Timeout.prototype.close, 0, '');
// The older libraries name three of the arguments for the callback.
for (const setter of host.has('library_22') ? [] : [setTimeout, setInterval, setImmediate])
  setSignature(setter, setter.length + 3);

module.exports = {
  keepAlive,
  mute,
  /** What node:timers offers. */
  timers: {
    ...{ setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval },
    ...(host.has('library_24') ? {} : ENROLLING),
    get promises() {
      return library.require('timers/promises');
    },
  },
  /** What Node's library takes from internal/timers. */
  internals: {
    ...{ Immediate, TIMEOUT_MAX: LONGEST_DELAY, Timeout, getTimerDuration, setUnrefTimeout },
    getTimerCallbacks: () => ({}),
    insert: (/** @type {Timeout} */ timer) => insert(timer),
    kTimeout: Symbol('timeout'),
    /** @type {(old: unknown, callback: Function, delay: number, argument: unknown) => Timeout} */
    reuseOrCreateUnrefTimeout: (_old, callback, delay, argument) =>
      insert(new Timeout(callback, delay, [argument], false, false)),
  },
};
