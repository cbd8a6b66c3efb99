'use strict';
// EventTarget. Unlike an emitter, it goes on after a listener throws, and rethrows in a tick
// (rules dispatch-is-synchronous, dispatch-rethrows-in-tick).

const host = require('./host');
const errors = require('./errors');
const { CustomEvent, Event, flightOf } = require('./event');
const { setTag } = require('./members');
const { nextTick } = require('./ticks');

// Options of addEventListener that only the library can give.
const kResistStop = Symbol('runs even after stopImmediatePropagation');
const kNodeStyle = Symbol('gets the value rather than an event');

// Methods that a subclass may define: (count, type), (count, type) and (value, type).
const kNewListener = Symbol('kNewListener');
const kRemoveListener = Symbol('kRemoveListener');
const kCreateEvent = Symbol('kCreateEvent');

/**
 * @typedef {object} Registration
 * @property {any} listener
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} nodeStyle
 * @property {boolean} resistsStop
 * @property {boolean} [idle] An `on...` property that holds no function. It keeps its place.
 * @property {boolean} [removed]
 */

/** @param {unknown} error */
function rethrowInTick(error) {
  nextTick(() => {
    throw error;
  });
}

/**
 * Node calls handleEvent from an async function, so that a throw takes a job before its tick.
 * @param {any} listener
 * @param {unknown} event
 */
function handleEvent(listener, event) {
  if (!host.has('handle_event_is_async')) return listener.handleEvent?.(event);
  return (async () => {
    if (listener.handleEvent) await listener.handleEvent(event);
  })();
}

/** @type {(event: Event | undefined, registration: Registration) => boolean} */
function isStopped(event, { resistsStop }) {
  if (event === undefined || !flightOf(event).stopped) return false;
  return !resistsStop || !host.has('abort_listeners_resist_stop');
}

/** The listeners of one target. */
class Registry {
  /** @type {Map<string, Registration[]>} */
  byType = new Map();
  /** @type {Map<string, { handler: unknown, registration: Registration }>} */
  handlers = new Map();
  /** @type {number} */
  limit = require('../node/events').defaultMaxListeners;
  #warned = false;

  /** @param {any} target */
  constructor(target) {
    this.target = target;
  }

  /** @param {number} limit */
  setLimit(limit) {
    this.limit = limit;
    this.#warned = false;
  }

  /** @param {string} type */
  all(type) {
    return this.byType.get(type) ?? [];
  }

  /** @param {string} type */
  listeners(type) {
    return this.all(type).map(({ listener }) => listener);
  }

  /** @param {string} type */
  count(type) {
    return this.all(type).filter(({ idle }) => !idle).length;
  }

  /** @type {(type: string, listener: unknown, capture: boolean) => Registration | undefined} */
  find(type, listener, capture) {
    return this.all(type).find((each) => each.listener === listener && each.capture === capture);
  }

  /** @type {(type: string, registration: Registration) => void} */
  add(type, registration) {
    this.byType.set(type, [...this.all(type), registration]);
    const count = this.count(type);
    if (this.limit > 0 && count > this.limit && !this.#warned) this.#warnOfLeak(type, count);
    this.target[kNewListener]?.(count, type);
  }

  /** @type {(type: string, registration: Registration) => void} */
  remove(type, registration) {
    registration.removed = true;
    const rest = this.all(type).filter((each) => each !== registration);
    if (rest.length > 0) this.byType.set(type, rest);
    else this.byType.delete(type);
    this.target[kRemoveListener]?.(this.count(type), type);
  }

  /** @type {(type: string, count: number) => void} */
  #warnOfLeak(type, count) {
    this.#warned = true;
    const warning = require('./members').withUnknownMessage(new Error(), 'a leak warning');
    Object.assign(warning, {
      name: 'MaxListenersExceededWarning',
      target: this.target,
      type,
      count,
    });
    require('./process').emitWarning(warning);
  }

  /**
   * Node notes each listener's successor before it calls the listener. One that is added during
   * the dispatch therefore runs, unless the last listener added it.
   * @param {string} type
   * @param {unknown} value What a Node-style listener gets.
   * @param {Event} [event] Made from the value when it is first needed.
   */
  dispatch(type, value, event) {
    const visited = new Set();
    const following = () => this.all(type).find((each) => !visited.has(each));
    if (event) this.#launch(event);
    for (let current = following(); current !== undefined;) {
      visited.add(current);
      const next = following();
      if (!current.removed && !isStopped(event, current)) {
        if (current.once) this.remove(type, current);
        if (!current.nodeStyle) event ??= this.#launch(this.target[kCreateEvent](value, type));
        this.#call(current, current.nodeStyle ? value : event);
      }
      current = next;
    }
    if (event) flightOf(event).dispatching = false;
  }

  /** @param {Event} event */
  #launch(event) {
    Object.assign(flightOf(event), { target: this.target, dispatching: true });
    return event;
  }

  /** @type {(registration: Registration, argument: any) => void} */
  #call({ listener, nodeStyle, passive }, argument) {
    const flight = nodeStyle ? {} : flightOf(argument);
    Object.assign(flight, { passive });
    try {
      const callable = typeof listener === 'function';
      const result = callable
        ? listener.call(this.target, argument)
        : handleEvent(listener, argument);
      // As in Node, only the first listener sees the event as being dispatched.
      Object.assign(flight, { dispatching: false });
      if (typeof result?.then === 'function') result.then(undefined, rethrowInTick);
    } catch (error) {
      rethrowInTick(error);
    }
    Object.assign(flight, { passive: false });
  }
}

/** @type {WeakMap<object, Registry>} */
const registries = new WeakMap();

/** @param {any} target */
const stateOf = (target) => registries.get(target);

/** @param {unknown} target */
function registryOf(target) {
  const registry = stateOf(target);
  if (registry) return registry;
  throw errors.codedError(
    TypeError,
    'ERR_INVALID_THIS',
    'Value of "this" must be of type EventTarget',
  );
}

/**
 * @param {unknown} listener
 * @returns {boolean} False for null and undefined, which are ignored.
 */
function isListener(listener) {
  if (listener === null || listener === undefined) return false;
  if (Object(listener) === listener) return true;
  throw errors.invalidArgType('listener', 'EventListener', listener);
}

/**
 * @param {unknown} listener
 * @param {any} options
 * @returns {Registration}
 */
const registrationOf = (listener, options) => ({
  listener,
  capture: Boolean(options.capture),
  once: Boolean(options.once),
  passive: Boolean(options.passive),
  nodeStyle: Boolean(options[kNodeStyle]),
  resistsStop: Boolean(options[kResistStop]),
});

class EventTarget {
  constructor() {
    registries.set(this, new Registry(this));
  }

  /** @type {(type: string, listener: unknown, options?: any) => void} */
  addEventListener(type, listener, given = undefined) {
    if (arguments.length < 2) throw errors.missingArgs('type', 'listener');
    const options = typeof given === 'boolean' ? { capture: given } : (given ?? {});
    if (Object(options) !== options) errors.validateObject(options, 'options');
    const { signal } = options;
    errors.validateAbortSignal(signal, 'options.signal');
    if (signal?.aborted) return;
    const remove = () => this.removeEventListener(type, listener, options);
    signal?.addEventListener('abort', remove, { once: true, [kResistStop]: true });
    if (!isListener(listener)) {
      const warning = new Error(`addEventListener called with ${listener} which has no effect.`);
      Object.assign(warning, { name: 'AddEventListenerArgumentTypeWarning', target: this, type });
      require('./process').emitWarning(warning);
    } else if (!registryOf(this).find(`${type}`, listener, Boolean(options.capture))) {
      registryOf(this).add(`${type}`, registrationOf(listener, options));
    }
  }

  /** @type {(type: string, listener: unknown, options?: any) => void} */
  removeEventListener(type, listener, options = undefined) {
    if (arguments.length < 2) throw errors.missingArgs('type', 'listener');
    if (!isListener(listener)) return;
    const flag = options === true && host.has('remove_listener_takes_flag');
    const registration = registryOf(this).find(
      `${type}`,
      listener,
      flag || options?.capture === true,
    );
    if (registration) registryOf(this).remove(`${type}`, registration);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    if (arguments.length < 1) throw errors.missingArgs('event');
    if (!(event instanceof Event)) throw errors.invalidArgType('event', 'Event', event);
    if (flightOf(event).dispatching) {
      const message = `The event "${event.type}" is already being dispatched`;
      throw errors.codedError(Error, 'ERR_EVENT_RECURSION', message);
    }
    registryOf(this).dispatch(event.type, event, event);
    return !event.defaultPrevented;
  }

  /** @type {(value: unknown, type: string) => Event} */
  [kCreateEvent](value, type) {
    return new CustomEvent(type, { detail: value });
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth) {
    return depth < 0 ? this.constructor.name : `${this.constructor.name} {}`;
  }
}

setTag(EventTarget);

/**
 * @param {any} target
 * @param {string} type
 * @param {unknown} handler
 */
function setHandler(target, type, handler) {
  const registry = registryOf(target);
  const slot = registry.handlers.get(type);
  if (slot === undefined) {
    /** @param {unknown} event */
    const listener = (event) => {
      const current = registry.handlers.get(type)?.handler;
      return typeof current === 'function' ? current.call(target, event) : undefined;
    };
    const registration = registrationOf(listener, {});
    registry.handlers.set(type, { handler, registration });
    registry.add(type, registration);
    return;
  }
  if (typeof slot.handler === 'function') {
    slot.registration.idle = true;
    target[kRemoveListener]?.(registry.count(type), type);
  }
  slot.handler = handler;
  if (typeof handler === 'function') {
    slot.registration.idle = false;
    target[kNewListener]?.(registry.count(type), type);
  }
}

/**
 * Gives a class a property such as `onabort`.
 * @param {object} prototype
 * @param {string} type
 */
function defineEventHandler(prototype, type) {
  Object.defineProperty(prototype, `on${type}`, {
    get() {
      return registryOf(this).handlers.get(type)?.handler ?? null;
    },
    set(handler) {
      setHandler(this, type, handler);
    },
    enumerable: true,
    configurable: true,
  });
}

module.exports = {
  CustomEvent,
  Event,
  EventTarget,
  defineEventHandler,
  kCreateEvent,
  kNewListener,
  kNodeStyle,
  kRemoveListener,
  kResistStop,
  registryOf,
  stateOf,
};
