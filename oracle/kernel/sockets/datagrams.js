'use strict';
// A UDP descriptor on the loopback interface.
// (udp-receive)

const host = require('../../engine/host');
const { Handle, Kind } = require('../../core/handle');
const { unmodelled } = require('../../engine/unmodelled');
const { LOOPBACK, Ports, describe } = require('./addresses');
const { SMALL_BYTES } = require('./wire');

/** libuv reads no more than this in one turn. */
const READS_PER_TURN = 32;
/** The kernel charges about a kilobyte for each, and drops what does not fit. */
const MOST_UNREAD = 128;

/** @type {Ports<Mailbox>} */
const udpPorts = new Ports();

class Mailbox {
  /** @type {Array<{ bytes: Uint8Array, from: number }>} */
  inbox = [];
  handle = new Handle(Kind.DESCRIPTOR, { poll: () => this.#receive() });
  address = LOOPBACK;
  port = 0;
  /** The only port that a connected socket hears from, or 0. */
  peer = 0;

  /** @param {(bytes: Uint8Array, sender: object) => void} onMessage */
  constructor(onMessage) {
    this.onMessage = onMessage;
  }

  /**
   * @param {string} address
   * @param {number} wanted
   * @returns {boolean} False if the port is in use.
   */
  bind(address, wanted) {
    this.address = address;
    this.port = udpPorts.claim(wanted, this) ?? 0;
    this.handle.setActive(this.port > 0);
    this.handle.watch(this.port > 0);
    return this.port > 0;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number} port
   */
  send(bytes, port) {
    const receiver = udpPorts.ownerOf(port);
    const heard = receiver && (receiver.peer === 0 || receiver.peer === this.port);
    if (!heard && this.peer) unmodelled('a refused datagram from a connected socket');
    const unread = heard ? receiver.inbox : [];
    const total = unread.reduce((sum, datagram) => sum + datagram.bytes.length, bytes.length);
    if (total > SMALL_BYTES || unread.push({ bytes, from: this.port }) > MOST_UNREAD) {
      unmodelled("sending datagrams that may overfill the kernel's buffers");
    }
    if (heard) receiver.handle.setReady(true);
  }

  /** @returns {ReturnType<import('../../core/handle').Turn>} */
  *#receive() {
    for (let reads = 0; reads < READS_PER_TURN; reads++) {
      const [datagram] = this.inbox;
      if (!datagram || this.handle.closing || (reads > 0 && host.late())) return;
      const { bytes, from } = datagram;
      const size = bytes.length;
      this.inbox.shift();
      this.handle.setReady(this.inbox.length > 0);
      yield () => this.onMessage(bytes, Object.assign(describe(LOOPBACK, from), { size }));
    }
  }

  close() {
    if (this.port) udpPorts.release(this.port);
    this.handle.close();
  }
}

module.exports = { Mailbox };
