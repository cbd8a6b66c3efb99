'use strict';
// A UDP descriptor on the loopback interface.
// (udp-receive)

const host = require('../../engine/host');
const { Handle, Kind } = require('../../core/handle');
const { unmodelled } = require('../../engine/unmodelled');
const { Ports, describe } = require('./addresses');
const { SMALL_BYTES } = require('./wire');

/** @typedef {ReturnType<import('../../core/handle').Turn>} Turn */
/** @typedef {import('./addresses').Binding} Binding */
/** @typedef {import('./addresses').End} End */

/** libuv reads no more than this in one turn. */
const READS_PER_TURN = 32;
/** The kernel charges about a kilobyte for each, and drops what does not fit. */
const MOST_UNREAD = 128;

/** @type {Ports<Mailbox>} */
const udpPorts = new Ports();

class Mailbox {
  /** @type {Array<{ bytes: Uint8Array, from: End }>} */
  inbox = [];
  handle = new Handle(Kind.DESCRIPTOR, { poll: () => this.#receive() });
  /** @type {Binding | undefined} */
  binding;
  /** @type {End | undefined} The only place that a connected socket hears from. */
  peer;
  reading = false;
  #hasNamedPort = false;

  /** @param {(bytes: Uint8Array, sender: End) => void} onMessage */
  constructor(onMessage) {
    this.onMessage = onMessage;
  }

  /**
   * @param {Binding} binding
   * @returns {boolean} False if the port is in use.
   */
  bind(binding) {
    if (udpPorts.isTaken(binding)) return false;
    this.binding = binding;
    this.#hasNamedPort = binding.port !== 0;
    udpPorts.assign((binding.port ||= udpPorts.choose()), this);
    return true;
  }

  /** Linux takes back a port that it chose. */
  disconnect() {
    this.peer = undefined;
    if (this.#hasNamedPort || !this.binding) return;
    udpPorts.assign(this.binding.port, null);
    this.binding.port = 0;
  }

  /** @param {boolean} reading */
  setReading(reading) {
    this.reading = reading;
    this.handle.setActive(reading);
    this.handle.watch(reading);
  }

  /**
   * @param {Uint8Array} bytes
   * @param {End} to
   */
  send(bytes, { address, port }) {
    const receiver = udpPorts.ownerOf(address, port);
    const own = /** @type {Binding} */ (this.binding).port;
    if (!receiver?.binding || (receiver.peer && receiver.peer.port !== own)) {
      if (this.peer) unmodelled('a refused datagram from a connected socket');
      return;
    }
    const from = describe(receiver.binding.sees(address), own);
    const total = receiver.inbox.reduce((sum, each) => sum + each.bytes.length, bytes.length);
    if (receiver.inbox.push({ bytes, from }) > MOST_UNREAD || total > SMALL_BYTES)
      unmodelled("sending datagrams that may overfill the kernel's buffers");
    receiver.handle.setReady(true);
  }

  /** @returns {Turn} */
  *#receive() {
    for (let reads = 0; reads < READS_PER_TURN; reads++) {
      const [datagram] = this.inbox;
      if (!datagram || !this.reading || (reads > 0 && host.late())) return;
      this.inbox.shift();
      this.handle.setReady(this.inbox.length > 0);
      yield () => this.onMessage(datagram.bytes, datagram.from);
    }
  }

  /** @param {() => void} [onClosed] Node's library gives none. */
  close(onClosed) {
    if (onClosed) unmodelled("a callback for closing a datagram socket's handle");
    if (this.binding) udpPorts.assign(this.binding.port, null);
    this.reading = false;
    this.handle.close();
  }
}

module.exports = { Mailbox };
