'use strict';
// The hosts and ports that a program may use, and what differs between machines about them.

const host = require('../../engine/host');
const { unmodelled } = require('../../engine/unmodelled');

/** @typedef {{ address: string, family: string, port: number }} End As Node describes one. */

const LOOPBACK = '127.0.0.1';
const LOOPBACK_6 = '::1';
const ANY = '0.0.0.0';
const ANY_6 = '::';
const FIRST_UNPRIVILEGED_PORT = 1024;

/** @param {string} address */
const isIPv6 = (address) => address.includes(':');

/**
 * Ends the run as undecided unless the address is one of the machine's own.
 * @param {string} address
 * @param {string} use
 * @returns {string} Where traffic to it goes.
 */
function ownAddress(address, use) {
  if (address === ANY_6 || address === LOOPBACK_6) return LOOPBACK_6;
  if (address === ANY || address === LOOPBACK) return LOOPBACK;
  return unmodelled(`${use} the host ${address}`);
}

/** What this run has found out about the machine. */
const machine = {
  /** @type {boolean | undefined} */
  lacksLoopback6: undefined,
  /** @type {(string[] | undefined)[]} Without and with AI_ADDRCONFIG. */
  localhost: [],
};

/** Many containers have no address ::1. */
const lacksLoopback6 = () => (machine.lacksLoopback6 ??= host.late());

/**
 * The name always has an IPv4 address. It may also have an IPv6 one, which may come first.
 * @param {boolean} isFiltered Whether only the families that the machine has set up are wanted.
 */
function localhost(isFiltered) {
  const both = () => (host.either() ? [LOOPBACK, LOOPBACK_6] : [LOOPBACK_6, LOOPBACK]);
  return (machine.localhost[+isFiltered] ??= host.either() ? both() : [LOOPBACK]);
}

/** Whether a server with no host listens on IPv6 as well, which depends on the kernel. */
const hasIPv6 = () => host.vary('whether the machine has IPv6') === 0;

/** @type {(address: string, port: number) => End} */
const describe = (address, port) => ({ address, family: isIPv6(address) ? 'IPv6' : 'IPv4', port });

/** A socket's place. */
class Binding {
  /**
   * @param {string} address
   * @param {number} port
   * @param {boolean} [onlyIPv6]
   */
  constructor(address, port, onlyIPv6 = false) {
    this.address = address;
    this.port = port;
    this.isDual = address === ANY_6 && !onlyIPv6;
  }

  /** @param {string} address */
  hears(address) {
    return this.isDual || isIPv6(address) === isIPv6(this.address);
  }

  /** @param {string} address A loopback address, which an IPv6 socket shows in its own way. */
  sees(address) {
    return this.isDual && !isIPv6(address) && hasIPv6() ? `::ffff:${address}` : address;
  }

  describe() {
    return describe(this.isDual && !hasIPv6() ? ANY : this.address, this.port);
  }
}

/**
 * The ports of one protocol.
 * @template {{ binding?: Binding }} Owner
 */
class Ports {
  /** @type {Map<number, Owner | null>} Null for one of the program's that is idle. */
  #owners = new Map([[0, null]]);

  /** A port as the system would choose it. The two runs count in opposite directions. */
  choose() {
    const step = host.vary('a port chosen by the system') ? -7 : 3;
    let port = step > 0 ? 33001 : 60998;
    while (this.#owners.has(port)) port += step;
    this.#owners.set(port, null);
    return port;
  }

  /** @param {Binding} wanted */
  isTaken({ address, port, isDual }) {
    if (port > 0 && port < FIRST_UNPRIVILEGED_PORT) unmodelled(`the privileged port ${port}`);
    // Another process may hold a port that the program names, but not in a calm run.
    if (!this.#owners.has(port) && host.late()) return true;
    const other = this.#owners.get(port)?.binding;
    if (!other) this.#owners.set(port, null);
    else if (!isDual && !other.hears(address)) unmodelled('one port on two addresses');
    return other !== undefined;
  }

  /**
   * @param {number} port
   * @param {Owner | null} owner
   */
  assign(port, owner) {
    this.#owners.set(port, owner);
  }

  /**
   * @param {string} address
   * @param {number} port
   */
  ownerOf(address, port) {
    const owner = this.#owners.get(port);
    if (owner === undefined) unmodelled(`traffic to port ${port}, which is not the program's own,`);
    return owner?.binding?.hears(address) ? owner : undefined;
  }
}

module.exports = {
  ANY_6,
  Binding,
  LOOPBACK,
  LOOPBACK_6,
  Ports,
  describe,
  isIPv6,
  lacksLoopback6,
  localhost,
  ownAddress,
};
