'use strict';
// The class that all streams inherit from, and the keys under which they keep their state.

const host = require('../host');
const EventEmitter = require('../../node/events');
const { markOpaque } = require('../opaque');
const { lacks, unmodelled } = require('../unmodelled');

/**
 * A symbol for a member that programs do not see. It is typed as a name, since TypeScript cannot
 * tell symbols apart once they are exported.
 * @template {string} Name
 * @param {Name} name
 * @returns {`#${Name}`}
 */
const hiddenKey = (name) => /** @type {any} */ (Symbol(name));

const LIFE = hiddenKey('lifecycle');
const SOURCE = hiddenKey('read side');
const SINK = hiddenKey('write side');
/** A method that does a constructor's work, so that it can be done on any object. */
const SET_UP = hiddenKey('set up');
/** On an outgoing HTTP message, which has none of the three states: 'request' or 'response'. */
const OUTGOING = hiddenKey('outgoing message');

/**
 * Lets a program call a class without `new`, or on an object that inherits from it.
 * @template {new (...args: any[]) => any} T
 * @param {T} Class An EventEmitter with a SET_UP method.
 * @returns {T}
 */
function callable(Class) {
  const wrapper = new Proxy(Class, {
    apply(_, self, args) {
      if (!(self instanceof Class)) return new Class(...args);
      EventEmitter.call(self, args[0]);
      return Class.prototype[SET_UP].apply(self, args);
    },
  });
  Class.prototype.constructor = wrapper;
  return wrapper;
}

class Stream extends EventEmitter {
  /** @param {any} [options] */
  constructor(options) {
    super(options);
    this[SET_UP](options);
  }

  /** @param {any} _options */
  [SET_UP](_options) {}

  /**
   * @param {any} _destination
   * @param {any} [_options]
   * @returns {any}
   */
  pipe(_destination, _options) {
    return unmodelled('pipe() from a bare Stream');
  }
}

markOpaque(Stream.prototype, 'a stream');
lacks(Stream.prototype, 'stream', '_readableState _writableState _undestroy eventNames');

/**
 * Ends the run as undecided, in a corner where releases disagree and no switch says how.
 * @param {string} what
 * @returns {never}
 */
function releasesDiffer(what) {
  return unmodelled(`${what}, on which releases differ,`);
}

/**
 * Ends the run as undecided on the early releases of Node 18, and on Node 19.
 * @param {string} what
 */
function requireRecentRelease(what) {
  if (!host.has('stream_corners_modelled')) unmodelled(`${what} on this release`);
}

/**
 * Makes Symbol.asyncDispose undecided: each class gained that method in a release of its own.
 * @param {object} prototype
 * @param {string} what
 */
function refuseDisposal(prototype, what) {
  const dispose = Reflect.get(Symbol, 'asyncDispose');
  const refuse = () => releasesDiffer(`disposing of ${what}`);
  if (dispose) Object.defineProperty(prototype, dispose, { get: refuse, set: refuse });
}

/**
 * Defines read-only properties.
 * @param {object} target
 * @param {Record<string, (self: any) => unknown>} getters
 */
function defineGetters(target, getters) {
  for (const [name, compute] of Object.entries(getters)) {
    Object.defineProperty(target, name, {
      configurable: true,
      get() {
        return compute(this);
      },
    });
  }
}

/**
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} action
 * @returns {(...args: A) => void} Does nothing after its first call.
 */
function once(action) {
  let called = false;
  return (...args) => {
    if (called) return;
    called = true;
    action(...args);
  };
}

module.exports = {
  LIFE,
  OUTGOING,
  SET_UP,
  SINK,
  SOURCE,
  Stream: callable(Stream),
  callable,
  defineGetters,
  hiddenKey,
  once,
  refuseDisposal,
  releasesDiffer,
  requireRecentRelease,
};
