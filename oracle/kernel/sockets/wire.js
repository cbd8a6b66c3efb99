'use strict';
// What Linux keeps for each end of a connection: the bytes that wait, and how the peer has left.
// Over TCP, what was sent may not have arrived yet. A Unix socket delivers within the system call.
// (read-coalesces)

const { join } = require('../../engine/bytes');
const host = require('../../engine/host');
const { unmodelled } = require('../../engine/unmodelled');

/** With no more than this unread, a write is taken at once and travels in one piece. */
const SMALL_BYTES = 32000;
/** A Unix socket charges about a kilobyte for each write that is unread. */
const SMALL_UNIX_WRITES = 128;
/** Up to this much, over a Unix socket and over TCP, it is at least common for it to be taken. */
const LIKELY_BYTES = [2 ** 17, 2 ** 21];
/** Twice the largest send buffer, so no kernel with default settings takes it at once. */
const BULK_BYTES = 8 * 2 ** 20;

/** Stands for a write that overfills the buffers, and is read in pieces of unknown number. */
const BULK = Symbol('bulk');

/**
 * @param {number} sent At least 1, and the first is known to be there.
 * @returns {number} How many of the things sent have arrived.
 */
function arrivedOf(sent) {
  if (sent === 1 || !host.late()) return sent;
  let arrived = 1;
  while (arrived < sent - 1 && !host.late()) arrived++;
  return arrived;
}

class Endpoint {
  /** @type {Uint8Array[]} */
  inbox = [];
  unread = 0;
  /** The last read left behind some of what had arrived. */
  hasRest = false;
  /** The peer has made a bulk write. All that it sends from then on is part of it. */
  bulk = false;
  /** @type {(() => void) | undefined} Tells the writer that its bulk write is being read. */
  onBulkRead;
  /** The peer will send no more. */
  eof = false;
  /** Its connect() has yet to be reported. */
  connecting = false;
  /** An HTTP agent has kept it for reuse, and may drop it at any time. */
  isParked = false;
  shut = false;
  closed = false;
  /** Writing fails. */
  broken = false;
  /** Whether a system call has shown that, so that the reset can no longer be late. */
  knownBroken = false;
  /** @type {string | undefined} Reported once, by whichever system call comes first. */
  error;
  /** @type {Endpoint} */
  peer = this;
  onChange = () => {};

  /** @param {boolean} tcp */
  constructor(tcp) {
    this.tcp = tcp;
  }

  /** @param {boolean} tcp */
  static pair(tcp) {
    const [near, far] = [new Endpoint(tcp), new Endpoint(tcp)];
    near.peer = far;
    far.peer = near;
    return [near, far];
  }

  get hasData() {
    return this.inbox.length > 0 || this.onBulkRead !== undefined;
  }

  get readable() {
    return this.hasData || this.eof || this.broken;
  }

  /** POLLHUP. */
  get hungUp() {
    return this.broken || (this.eof && this.shut);
  }

  /** Whether what the peer did last has yet to arrive. */
  lags() {
    return this.tcp && host.late();
  }

  /** @returns {string | undefined} Why the connection can carry no more, as far as is known. */
  failure() {
    this.knownBroken ||= this.broken && !this.lags();
    if (!this.knownBroken) return undefined;
    return (this.tcp && this.takeError()) || 'EPIPE';
  }

  takeError() {
    const { error } = this;
    this.error = undefined;
    return error;
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {string | undefined} An error code.
   */
  send(bytes) {
    const { peer } = this;
    const failure = this.failure();
    if (failure || bytes.length === 0) return failure;
    peer.unread += bytes.length;
    const tooMany = !this.tcp && peer.inbox.length >= SMALL_UNIX_WRITES;
    const what = "a write that may or may not overfill the kernel's buffers";
    if (peer.unread > LIKELY_BYTES[+this.tcp] || tooMany || peer.bulk) unmodelled(what);
    if (peer.unread > SMALL_BYTES) host.doubt(`${what} is not modelled`);
    if (peer.closed) this.reset();
    else peer.inbox.push(bytes);
    peer.onChange();
    return undefined;
  }

  /**
   * @param {number} size
   * @param {() => void} onRead
   */
  sendBulk(size, onRead) {
    const { peer } = this;
    if (peer.closed || peer.bulk) unmodelled('a second large write, or one to a closed socket,');
    Object.assign(peer, { bulk: true, onBulkRead: onRead, unread: peer.unread + size });
    peer.onChange();
  }

  /**
   * @param {number} room
   * @returns {Uint8Array | typeof BULK | string} Data, 'EOF' or an error code.
   */
  receive(room) {
    if (this.onBulkRead) return BULK;
    if (this.inbox.length > 0) {
      const sent = this.inbox[0].length > room ? 1 : this.inbox.length;
      const bytes = join(this.inbox.splice(0, this.tcp ? arrivedOf(sent) : sent));
      this.hasRest = bytes.length > room;
      if (this.hasRest) this.inbox.unshift(bytes.subarray(room));
      this.unread -= Math.min(bytes.length, room);
      return this.hasRest ? bytes.slice(0, room) : bytes;
    }
    if (this.tcp && this.eof) return 'EOF';
    return this.takeError() ?? 'EOF';
  }

  /** @returns {number} How many bytes that was. */
  discardBulk() {
    const { unread } = this;
    this.onBulkRead?.();
    this.onBulkRead = undefined;
    this.inbox = [];
    this.unread = 0;
    return unread;
  }

  shutDown() {
    if (this.broken) return;
    this.shut = this.peer.eof = true;
    this.peer.onChange();
    this.onChange();
  }

  /** A reset arrives. */
  reset() {
    if (this.hungUp && this.tcp) return;
    this.error = this.tcp && this.eof ? 'EPIPE' : 'ECONNRESET';
    this.broken = true;
    this.onChange();
  }

  /** @param {boolean} abortive Whether to reset the connection even if nothing is unread. */
  close(abortive) {
    const { peer } = this;
    // How much of a bulk write is unread is unknown.
    const unread = this.hasData || (this.bulk && !this.eof);
    this.closed = true;
    this.onChange = () => {};
    if (!this.tcp) {
      if (unread) peer.reset();
      peer.eof = peer.broken = true;
    } else if (this.knownBroken || peer.closed) {
      return;
    } else if (abortive || (unread && !host.late())) {
      // What Nagle's algorithm still holds back is lost.
      while (peer.inbox.length > 0 && host.late()) peer.inbox.pop();
      peer.reset();
    } else {
      peer.eof = true;
      if (unread) peer.reset();
    }
    peer.onChange();
  }
}

module.exports = { BULK, BULK_BYTES, Endpoint, SMALL_BYTES };
