'use strict';
// EventEmitter. `process` is one, so every run loads this file: the rest of the module is in
// internal/event-helpers.js. Listeners are stored as Node stores them, which old libraries read.

const host = require('../internal/host');
const { markOpaque } = require('../internal/opaque');
const { lacks } = require('../internal/unmodelled');

/** @typedef {((...args: any[]) => any) & { listener?: Listener }} Listener */
/** @typedef {string | symbol} Type */

const errors = () => require('../internal/errors');
const helpers = () => require('../internal/event-helpers');

const kCapture = Symbol('kCapture');
const errorMonitor = Symbol('events.errorMonitor');
let defaultMaxListeners = 10;

/**
 * A function rather than a class, since programs call it on objects of their own.
 * @type {any}
 * @this {any}
 * @param {{ captureRejections?: boolean }} [options]
 */
const EventEmitter = function EventEmitter(options) {
  if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) {
    forgetListeners(this);
  }
  this._maxListeners ||= undefined;
  let capture = options?.captureRejections;
  if (capture && !host.has('events_capture_rejections')) capture = false;
  if (capture) errors().validateBoolean(capture, 'options.captureRejections');
  this[kCapture] = capture || EventEmitter.prototype[kCapture];
};

/** @param {any} emitter */
function forgetListeners(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/** @param {unknown} listener */
function checkListener(listener) {
  if (typeof listener !== 'function') errors().validateFunction(listener, 'listener');
}

/**
 * The array is never changed afterwards, so an emit is not disturbed by what its listeners do
 * (rule emit-uses-snapshot).
 * @param {any} emitter
 * @param {Type} type
 * @returns {Listener[]}
 */
function stored(emitter, type) {
  const entry = emitter._events?.[type];
  return typeof entry === 'function' ? [entry] : (entry?.slice() ?? []);
}

/** @param {Listener} listener */
const unwrap = (listener) => listener.listener ?? listener;

/**
 * @param {any} emitter
 * @param {Type} type
 * @param {Listener} listener
 * @param {'push' | 'unshift'} where
 */
function add(emitter, type, listener, where) {
  checkListener(listener);
  if (emitter._events === undefined) forgetListeners(emitter);
  if (emitter._events.newListener) emitter.emit('newListener', type, unwrap(listener));
  const events = emitter._events;
  if (events[type] === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof events[type] === 'function') events[type] = [events[type]];
  const list = events[type];
  const count = list[where](listener);
  const limit = emitter._maxListeners ?? defaultMaxListeners;
  if (limit > 0 && count > limit && !list.warned) {
    list.warned = true;
    helpers().warnOfLeak(emitter, type, count, limit);
  }
  return emitter;
}

/**
 * @param {any} emitter
 * @param {Type} type
 * @param {Listener} listener
 */
function wrapOnce(emitter, type, listener) {
  checkListener(listener);
  let fired = false;
  /** @type {Listener} */
  const wrapper = (...args) => {
    if (fired) return undefined;
    emitter.removeListener(type, wrapper);
    fired = true;
    return listener.apply(emitter, args);
  };
  wrapper.listener = listener;
  return wrapper;
}

/** @type {Record<string | symbol, unknown> & ThisType<any>} */
const methods = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,
  [kCapture]: false,

  /** @param {number} limit */
  setMaxListeners(limit) {
    helpers().validateLimit(limit, 'setMaxListeners');
    this._maxListeners = limit;
    return this;
  },

  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners;
  },

  /**
   * Rules emit-is-synchronous and emit-error-throws.
   * @param {Type} type
   * @param {...unknown} args
   */
  emit(type, ...args) {
    if (type === 'error' && this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
    const listeners = stored(this, type);
    if (type === 'error' && listeners.length === 0) throw helpers().unhandledError(args[0]);
    for (let i = 0; i < listeners.length; i++) {
      const result = listeners[i].apply(this, args);
      if (this[kCapture] && result !== undefined && result !== null) {
        helpers().captureRejection(this, kCapture, result, type, args);
      }
    }
    return listeners.length > 0;
  },

  /** @type {(type: Type, listener: Listener) => unknown} */
  addListener(type, listener) {
    return add(this, type, listener, 'push');
  },

  /** @type {(type: Type, listener: Listener) => unknown} */
  prependListener(type, listener) {
    return add(this, type, listener, 'unshift');
  },

  /** @type {(type: Type, listener: Listener) => unknown} */
  once(type, listener) {
    this.on(type, wrapOnce(this, type, listener));
    return this;
  },

  /** @type {(type: Type, listener: Listener) => unknown} */
  prependOnceListener(type, listener) {
    this.prependListener(type, wrapOnce(this, type, listener));
    return this;
  },

  /** @type {(type: Type, listener: Listener) => unknown} */
  removeListener(type, listener) {
    checkListener(listener);
    const events = this._events;
    const entry = events?.[type] ?? [];
    const list = typeof entry === 'function' ? [entry] : entry;
    let at = list.length - 1;
    while (at >= 0 && list[at] !== listener && list[at].listener !== listener) at--;
    if (at < 0) return this;
    const [removed] = list.splice(at, 1);
    if (list.length === 1) events[type] = list[0];
    if (list.length === 0) {
      delete events[type];
      this._eventsCount--;
    }
    // Node unwraps a once listener for this event only if it was the last of its type.
    const reported = list.length === 0 ? unwrap(removed) : listener;
    if (events.removeListener) this.emit('removeListener', type, reported);
    return this;
  },

  /** @param {Type} type */
  removeAllListeners(type) {
    const announced = this._events?.removeListener !== undefined;
    if (arguments.length === 0) {
      if (announced) {
        const others = Reflect.ownKeys(this._events).filter((key) => key !== 'removeListener');
        for (const key of [...others, 'removeListener']) this.removeAllListeners(key);
      }
      forgetListeners(this);
    } else if (announced) {
      for (const listener of stored(this, type).reverse()) this.removeListener(type, listener);
    } else if (this._events?.[type] !== undefined) {
      delete this._events[type];
      this._eventsCount--;
    }
    return this;
  },

  /** @param {Type} type */
  listeners(type) {
    return stored(this, type).map(unwrap);
  },

  /** @param {Type} type */
  rawListeners(type) {
    return stored(this, type);
  },

  /** @type {(type: Type, listener?: Listener) => number} */
  listenerCount(type, listener) {
    const list = stored(this, type);
    if (listener === undefined || listener === null) return list.length;
    if (!host.has('listener_count_takes_listener')) return list.length;
    return list.filter((each) => each === listener || each.listener === listener).length;
  },

  eventNames() {
    return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
  },
};

Object.assign(EventEmitter.prototype, methods, {
  on: methods.addListener,
  off: methods.removeListener,
});

Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  usingDomains: false,
});

const HELPERS =
  'once on addAbortListener getEventListeners getMaxListeners setMaxListeners listenerCount';
for (const name of HELPERS.split(' ')) {
  EventEmitter[name] = (/** @type {unknown[]} */ ...args) => Reflect.get(helpers(), name)(...args);
}

Object.defineProperties(EventEmitter, {
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(limit) {
      helpers().validateLimit(limit, 'defaultMaxListeners');
      defaultMaxListeners = limit;
    },
  },
  captureRejections: {
    configurable: true,
    enumerable: true,
    get: () => EventEmitter.prototype[kCapture],
    set(capture) {
      errors().validateBoolean(capture, 'EventEmitter.captureRejections');
      EventEmitter.prototype[kCapture] = capture;
    },
  },
});

markOpaque(EventEmitter.prototype, 'an EventEmitter');
lacks(EventEmitter, 'events', 'EventEmitterAsyncResource init');

module.exports = EventEmitter;
