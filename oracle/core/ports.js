'use strict';
// MessageChannel and MessagePort, with both ends on the main thread.
// (port-delivery, port-messages-fifo, port-listeners)

const { clone } = require('./clone');
const { Handle, Kind } = require('./handle');
const { fitToRelease, setTag } = require('../engine/members');
const targets = require('DELETED/internal/node-event-target');
const { markOpaque } = require('DELETED/internal/opaque');
const { lacks, unmodelled } = require('../engine/unmodelled');

const { Event, NodeEventTarget, kCreateEvent, kNewListener, kRemoveListener } = targets;

/** @typedef {ReturnType<import('./handle').Turn>} Turn */

/** A turn delivers this many messages, or all that were waiting when it began (port-yields). */
const BATCH = 1000;
/** Follows the last message from a port that has closed. */
const GOODBYE = { message: undefined };

class MessageEvent extends Event {
  #data;

  /**
   * @param {string} type
   * @param {unknown} data
   */
  constructor(type, data) {
    super(type);
    this.#data = data;
  }

  get data() {
    return this.#data;
  }

  get ports() {
    return [];
  }
}
setTag(MessageEvent);
lacks(MessageEvent.prototype, 'MessageEvent', 'initMessageEvent lastEventId origin source');

/** One end of a channel, below the object that the program sees. */
class End {
  /** @type {{ message: unknown }[]} */
  inbox = [];
  taken = 0;
  started = false;
  closed = false;
  /** @type {End | undefined} */
  peer;

  /** @param {MessagePort} port */
  constructor(port) {
    this.port = port;
    this.handle = new Handle(Kind.ASYNC, {
      poll: () => this.deliver(),
      close: () => this.finishClosing(),
    });
    this.handle.setRef(false);
    this.handle.setActive(true);
  }

  get backlog() {
    return this.inbox.length - this.taken;
  }

  /** @param {{ message: unknown }} letter */
  receive(letter) {
    this.inbox.push(letter);
    this.handle.wake();
  }

  start() {
    this.started = true;
    if (this.backlog > 0) this.handle.wake();
  }

  /** @param {boolean} wanted A port that is not listening still notices that its peer has gone. */
  take(wanted) {
    const letter = this.inbox[this.taken];
    if (!letter || (!wanted && letter !== GOODBYE)) return undefined;
    if (++this.taken > this.backlog) {
      this.inbox = this.inbox.slice(this.taken);
      this.taken = 0;
    }
    if (letter !== GOODBYE) return letter;
    this.handle.close(); // port-peer-closes
    return undefined;
  }

  /** @returns {Turn} */
  *deliver() {
    for (let left = Math.max(this.backlog, BATCH); left > 0; left--) {
      const letter = this.take(this.started);
      if (!letter) return;
      const threw = yield () => targets.registryOf(this.port).dispatch('message', letter.message);
      if (threw) break;
    }
    this.handle.wake();
  }

  /** @returns {Turn} */
  *finishClosing() {
    this.closed = true;
    this.inbox = [];
    this.taken = 0;
    if (this.peer) {
      this.peer.peer = undefined;
      this.peer.receive(GOODBYE);
    }
    yield () => this.port.dispatchEvent(new Event('close'));
  }
}

/** @type {WeakMap<object, End>} */
const ends = new WeakMap();
const FROM_CHANNEL = Symbol('made by a channel');

/** @param {object} port */
const endOf = (port) => ends.get(port) ?? unmodelled('using another object as a MessagePort');

class MessagePort extends NodeEventTarget {
  /** @param {unknown} maker */
  constructor(maker) {
    if (maker !== FROM_CHANNEL) unmodelled('constructing a MessagePort');
    super();
    ends.set(this, new End(this));
  }

  /**
   * @param {unknown} message
   * @param {unknown} [transfer]
   */
  postMessage(message, transfer) {
    if (arguments.length === 0) unmodelled('postMessage with no argument');
    if (transfer !== undefined && !(Array.isArray(transfer) && transfer.length === 0)) {
      unmodelled('postMessage with a transfer list');
    }
    const letter = { message: clone(message) };
    const { handle, peer } = endOf(this);
    if (handle.closing) return undefined;
    peer?.receive(letter);
    return peer !== undefined;
  }

  start() {
    endOf(this).start();
  }

  /** @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    endOf(this).handle.close();
  }

  ref() {
    if (!endOf(this).closed) endOf(this).handle.setRef(true);
  }

  unref() {
    if (!endOf(this).closed) endOf(this).handle.setRef(false);
  }

  hasRef() {
    const { closed, handle } = endOf(this);
    return !closed && handle.refed;
  }

  /** @type {(count: number, type: string) => void} port-starts-with-listener */
  [kNewListener](count, type) {
    if (type !== 'message' || count !== 1) return;
    this.ref();
    this.start();
  }

  /** @type {(count: number, type: string) => void} */
  [kRemoveListener](count, type) {
    if (type !== 'message' || count !== 0) return;
    endOf(this).started = false;
    this.unref();
  }

  /** @type {(value: unknown, type: string) => InstanceType<typeof Event>} */
  [kCreateEvent](value, type) {
    if (type === 'message') return new MessageEvent(type, value);
    return unmodelled(`emitting "${type}" on a MessagePort, to a listener that takes an event`);
  }
}
targets.defineEventHandler(MessagePort.prototype, 'message');
targets.defineEventHandler(MessagePort.prototype, 'messageerror');
fitToRelease(MessagePort.prototype, 'MessagePort.prototype');
markOpaque(MessagePort.prototype, 'a MessagePort');
// The base class knows how to print itself, but a port prints differently.
Object.assign(MessagePort.prototype, { [Symbol.for('nodejs.util.inspect.custom')]: undefined });

class MessageChannel {
  constructor() {
    this.port1 = new MessagePort(FROM_CHANNEL);
    this.port2 = new MessagePort(FROM_CHANNEL);
    endOf(this.port1).peer = endOf(this.port2);
    endOf(this.port2).peer = endOf(this.port1);
  }
}

/** @param {object} port */
const receiveMessageOnPort = (port) => endOf(port).take(true);

module.exports = { MessageChannel, MessagePort, receiveMessageOnPort };
