'use strict';
// Datagrams between the program's own sockets (udp-ticks).

const { join } = require('../engine/bytes');
const library = require('../engine/library');
const { unmodelled } = require('../engine/unmodelled');
const addresses = require('../kernel/sockets/addresses');
const { Mailbox } = require('../kernel/sockets/datagrams');
const { HandleWrap, answer, errno } = require('./handle-wrap');
const { internalBinding } = require('./index');

const { Binding, describe, isIPv6, lacksLoopback6, ownAddress } = addresses;
const { UV_UDP_IPV6ONLY } = internalBinding('udp_wrap').constants;
const { FastBuffer } = library.require('internal/buffer');

/** Of a datagram over IPv4. IPv6 has 20 more. */
const MOST_BYTES = 65507;

class UDP extends HandleWrap {
  #mailbox = new Mailbox((bytes, sender) => {
    const size = bytes.length;
    /** @type {any} */ (this).onmessage(size, this, new FastBuffer(bytes), { ...sender, size });
  });

  constructor() {
    super(() => this.#mailbox);
  }

  /** @type {(family: number, address: string, port: number, flags: number) => number} */
  #bind(family, address, port, flags) {
    if (isIPv6(address) !== (family === 6) || this.#mailbox.binding) return errno('EINVAL');
    ownAddress(address, 'a datagram socket on');
    if (family === 6 && lacksLoopback6()) unmodelled('udp6 on a machine without IPv6');
    // The library passes on whatever it was given, even bind()'s callback.
    const number = typeof port === 'function' ? 0 : port & 0xffff;
    const binding = new Binding(address, number, (flags & UV_UDP_IPV6ONLY) !== 0);
    if (this.#mailbox.bind(binding)) return 0;
    return flags & ~UV_UDP_IPV6ONLY ? unmodelled('a shared port') : errno('EADDRINUSE');
  }

  /** @type {(address: string, port: number, flags: number) => number} */
  bind(address, port, flags) {
    return this.#bind(4, address, port, flags);
  }

  /** @type {UDP['bind']} */
  bind6(address, port, flags) {
    return this.#bind(6, address, port, flags);
  }

  /** @type {(address: string, port: number) => addresses.End | undefined} */
  #destination(address, port) {
    const binding = this.#mailbox.binding ?? unmodelled('a datagram socket that is not bound');
    if (binding.port === 0) this.#mailbox.bind(binding);
    if (isIPv6(address) !== isIPv6(binding.address)) return undefined;
    return describe(ownAddress(address, 'a datagram to'), port);
  }

  /** @type {(address: string, port: number) => number} */
  connect(address, port) {
    this.#mailbox.peer = this.#destination(address, port);
    return this.#mailbox.peer ? 0 : errno('EINVAL');
  }

  disconnect() {
    this.#mailbox.disconnect();
    return 0;
  }

  /**
   * @param {unknown} _request
   * @param {Uint8Array[]} list
   * @param {number} _count
   * @param {...any} rest A port and an address, unless the socket is connected, and one more.
   * @returns {number} An error, or one more than the size, since the kernel takes it at once.
   */
  send(_request, list, _count, ...rest) {
    const mailbox = this.#mailbox;
    const to = rest.length > 1 ? this.#destination(rest[1], rest[0]) : mailbox.peer;
    if (!to) return errno('EINVAL');
    const bytes = join(list);
    if (bytes.length > MOST_BYTES + 20 * +isIPv6(to.address)) return errno('EMSGSIZE');
    mailbox.send(bytes, to);
    return bytes.length + 1;
  }

  recvStart() {
    this.#mailbox.setReading(true);
    return 0;
  }

  recvStop() {
    this.#mailbox.setReading(false);
    return 0;
  }

  /** @param {object} out */
  getsockname(out) {
    const { binding, peer } = this.#mailbox;
    return answer(out, binding ? describe((peer ?? binding).address, binding.port) : 'EBADF');
  }

  /** @param {object} out */
  getpeername(out) {
    return answer(out, this.#mailbox.peer ?? 'ENOTCONN');
  }

  /** @param {number} hops */
  setTTL(hops) {
    if (!((hops | 0) >= 1 && (hops | 0) <= 255)) return errno('EINVAL');
    return this.#mailbox.binding ? 0 : errno('EBADF');
  }

  setBroadcast() {
    return this.#mailbox.binding ? 0 : errno('EBADF');
  }
}
Object.defineProperties(UDP.prototype, {
  connect6: { value: UDP.prototype.connect, writable: true },
  send6: { value: UDP.prototype.send, writable: true },
});

module.exports = { SendWrap: class SendWrap {}, UDP };
