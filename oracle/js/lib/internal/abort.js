'use strict';
// AbortController and AbortSignal.

const host = require('./host');
const errors = require('./errors');
const { Event, flightOf } = require('./event');
const targets = require('./event-target');
const { fitToRelease, setTag, withUnknownMessage } = require('./members');

const { EventTarget, kNewListener, kResistStop, registryOf } = targets;

const INSPECT = Symbol.for('nodejs.util.inspect.custom');
const PERMIT = Symbol('only the library makes signals');

/** @type {(message: string, name: string) => Error} */
const exception = (message, name) => require('./dom-exception').exception(message, name);

const defaultReason = () =>
  host.has('abort_default_reason')
    ? exception('This operation was aborted', 'AbortError')
    : undefined;

/**
 * @param {object} owner
 * @param {object} shown
 * @param {number | null} depth
 * @param {any} options
 */
function describe(owner, shown, depth, options) {
  const { name } = owner.constructor;
  if (depth !== null && depth < 0) return `[${name}]`;
  const inner = { ...options, depth: options.depth === null ? null : options.depth - 1 };
  return `${name} ${require('./inspect').inspect(shown, inner)}`;
}

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

class AbortSignal extends EventTarget {
  #aborted = false;
  /** @type {unknown} */
  #reason;
  /**
   * Only for a signal from `any`: the plain signals behind it.
   * @type {Set<AbortSignal> | undefined}
   */
  #sources;
  /** @type {Set<AbortSignal>} */
  #dependants = new Set();

  static {
    abort = (signal, reason) => signal.#abort(reason);
  }

  /** @param {symbol} [permit] */
  constructor(permit = undefined) {
    if (permit !== PERMIT) throw errors.illegalConstructor();
    super();
    if (host.has('signals_have_no_listener_limit')) registryOf(this).setLimit(0);
  }

  /** @param {unknown} [reason] */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(PERMIT);
    signal.#abort(reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    errors.validateInteger(delay, 'delay', 0, 2 ** 32 - 1);
    const signal = new AbortSignal(PERMIT);
    const expire = () =>
      signal.#abort(exception('The operation was aborted due to timeout', 'TimeoutError'));
    require('./timers').setTimeout(expire, delay).unref(); // Rule abort-timeout.
    return signal;
  }

  /** @param {Iterable<AbortSignal>} given */
  static any(given) {
    const signals = Symbol.iterator in Object(given) ? [...given] : [given];
    if (!signals.every((each) => each instanceof AbortSignal) || given instanceof AbortSignal) {
      const error = errors.invalidArgType('signals', 'Array', given);
      throw withUnknownMessage(error, 'an error from AbortSignal.any');
    }
    const first = signals.find((each) => each.aborted);
    if (first) return AbortSignal.abort(first.reason);
    const signal = new AbortSignal(PERMIT);
    signal.#sources = new Set(signals.flatMap((each) => [...(each.#sources ?? [each])]));
    if (!host.has('composite_signal_follows_late')) signal.#follow();
    return signal;
  }

  #follow() {
    for (const source of this.#sources ?? []) source.#dependants.add(this);
  }

  /** A composite that follows nothing yet learns of an abort when it is asked. */
  #catchUp() {
    for (const source of this.#sources ?? []) {
      if (source.#aborted && !source.#dependants.has(this)) this.#abort(source.#reason);
    }
  }

  /** @param {unknown} reason */
  #mark(reason) {
    if (this.#aborted) return false;
    this.#aborted = true;
    this.#reason = reason;
    return true;
  }

  #announce() {
    const event = new Event('abort');
    flightOf(event).trusted = true;
    this.dispatchEvent(event);
  }

  /**
   * Rules abort-is-synchronous and abort-dependants.
   * @param {unknown} reason
   */
  #abort(reason) {
    if (!this.#mark(reason)) return;
    const dependants = [...this.#dependants];
    if (dependants.length > 0 && host.has('abort_marks_dependants_first')) {
      const marked = dependants.filter((each) => each.#mark(reason));
      for (const signal of [this, ...marked]) signal.#announce();
    } else {
      this.#announce();
      for (const signal of dependants) signal.#abort(reason);
    }
  }

  get aborted() {
    this.#catchUp();
    return this.#aborted;
  }

  get reason() {
    this.#catchUp();
    return this.#reason;
  }

  throwIfAborted() {
    if (this.aborted) throw this.#reason;
  }

  /** @type {(count: number, type: string) => void} */
  [kNewListener](_count, type) {
    if (type === 'abort' && !this.aborted) this.#follow();
  }

  /** @type {(depth: number, options: object) => string} */
  [INSPECT](depth, options) {
    return describe(this, { aborted: this.aborted }, depth, options);
  }
}

class AbortController {
  #signal = new AbortSignal(PERMIT);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = defaultReason()) {
    abort(this.#signal, reason);
  }

  /** @type {(depth: number, options: object) => string} */
  [INSPECT](depth, options) {
    return describe(this, { signal: this.signal }, depth, options);
  }
}

fitToRelease(AbortSignal, 'AbortSignal');
fitToRelease(AbortSignal.prototype, 'AbortSignal.prototype');
setTag(AbortSignal);
setTag(AbortController);
targets.defineEventHandler(AbortSignal.prototype, 'abort');

/**
 * util.aborted.
 * @param {AbortSignal} signal
 * @param {object} resource
 */
async function aborted(signal, resource) {
  errors.validateAbortSignal(signal ?? null, 'signal');
  if (Object(resource) !== resource) errors.validateObject(resource, 'resource');
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    signal.addEventListener('abort', resolve, { once: true, [kResistStop]: true });
  });
}

module.exports = { AbortController, AbortSignal, aborted };
