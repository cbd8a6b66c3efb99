'use strict';
// The delivery of messages between two ports, both on the main thread.
// (port-delivery, port-messages-fifo)

const { Handle, Kind } = require('./handle');

/** @typedef {ReturnType<import('./handle').Turn>} Turn */
/** @typedef {{ message: unknown }} Letter */

/** A turn delivers this many messages, or all that were waiting when it began (port-yields). */
const BATCH = 1000;
/** Follows the last message from a port that has closed. */
const GOODBYE = { message: undefined };

/** One end of a channel, below the object that the program sees. */
class End {
  /** @type {Letter[]} */
  inbox = [];
  taken = 0;
  started = false;
  closed = false;
  /** @type {End | undefined} */
  peer;

  /**
   * @param {(message: unknown) => void} onMessage
   * @param {() => void} onClose
   */
  constructor(onMessage, onClose) {
    this.handle = new Handle(Kind.ASYNC, {
      poll: () => this.deliver(onMessage),
      close: () => this.finishClosing(onClose),
    });
    this.handle.setActive(true);
  }

  get backlog() {
    return this.inbox.length - this.taken;
  }

  /** @param {Letter} letter */
  receive(letter) {
    this.inbox.push(letter);
    this.handle.wake();
  }

  /** @param {End} heir Takes the place of this end, which closes without a word to its peer. */
  handOver(heir) {
    heir.inbox = this.inbox.splice(this.taken);
    heir.peer = this.peer;
    if (this.peer) this.peer.peer = heir;
    this.peer = undefined;
    this.handle.close();
    heir.handle.wake();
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

  /** @type {(onMessage: (message: unknown) => void) => Turn} */
  *deliver(onMessage) {
    for (let left = Math.max(this.backlog, BATCH); left > 0; left--) {
      const letter = this.take(this.started);
      if (!letter) return;
      const threw = yield () => onMessage(letter.message);
      if (threw) break;
    }
    this.handle.wake();
  }

  /** @type {(onClose: () => void) => Turn} */
  *finishClosing(onClose) {
    this.closed = true;
    this.inbox = [];
    this.taken = 0;
    if (this.peer) {
      this.peer.peer = undefined;
      this.peer.receive(GOODBYE);
    }
    yield onClose;
  }
}

module.exports = { End };
