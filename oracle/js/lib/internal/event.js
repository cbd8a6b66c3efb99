'use strict';
// The web's Event and CustomEvent.

const host = require('./host');
const { setTag } = require('./members');
const { markOpaque } = require('./opaque');
const { lacks } = require('./unmodelled');

/**
 * @typedef {object} Flight What dispatching an event reads and changes.
 * @property {object | null} target
 * @property {boolean} dispatching
 * @property {boolean} passive The running listener promised not to cancel the event.
 * @property {boolean} stopped
 * @property {boolean} trusted
 */

/** @type {(event: Event) => Flight} */
let readFlight;

class Event {
  #type;
  #options;
  #prevented = false;
  #bubblingCancelled = false;
  /** @type {Flight} */
  #flight = { target: null, dispatching: false, passive: false, stopped: false, trusted: false };

  static {
    readFlight = (event) => event.#flight;
  }

  /**
   * @param {string} type
   * @param {{ bubbles?: boolean, cancelable?: boolean, composed?: boolean } | null} [options]
   */
  constructor(type, options = null) {
    if (arguments.length === 0) throw require('./errors').missingArgs('type');
    if (options !== null) require('./errors').validateObject(options, 'options');
    const { bubbles, cancelable, composed } = options ?? {};
    this.#type = `${type}`;
    this.#options = { bubbles, cancelable, composed };
  }

  get type() {
    return this.#type;
  }

  get bubbles() {
    return Boolean(this.#options.bubbles);
  }

  get cancelable() {
    return Boolean(this.#options.cancelable);
  }

  get composed() {
    return Boolean(this.#options.composed);
  }

  get target() {
    return this.#flight.target;
  }

  get srcElement() {
    return this.#flight.target;
  }

  get currentTarget() {
    return this.#flight.dispatching || !host.has('current_target_is_cleared') ? this.target : null;
  }

  get eventPhase() {
    return this.#flight.dispatching ? 2 : 0;
  }

  get isTrusted() {
    return this.#flight.trusted;
  }

  get defaultPrevented() {
    return this.#prevented;
  }

  get cancelBubble() {
    return this.#bubblingCancelled;
  }

  set cancelBubble(cancel) {
    if (cancel) this.stopPropagation();
  }

  composedPath() {
    return this.#flight.dispatching ? [this.target] : [];
  }

  preventDefault() {
    if (this.#flight.passive && host.has('passive_listener_cannot_cancel')) return;
    this.#prevented = this.cancelable;
  }

  stopPropagation() {
    this.#bubblingCancelled = true;
  }

  stopImmediatePropagation() {
    this.#flight.stopped = true;
  }
}

class CustomEvent extends Event {
  #detail;

  /**
   * @param {[type: string, options?: any]} args
   */
  constructor(...args) {
    super(...args);
    this.#detail = args[1]?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

Object.assign(Event, { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 });
setTag(Event);
setTag(CustomEvent);
markOpaque(Event.prototype, 'an Event, with its time stamp,');
lacks(Event.prototype, 'Event', 'timeStamp initEvent returnValue');

/** @param {Event} event */
const flightOf = (event) => readFlight(event);

module.exports = { CustomEvent, Event, flightOf };
