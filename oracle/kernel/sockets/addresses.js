'use strict';
// The hosts and ports that a program may use.

const host = require('../../engine/host');
const { lacks, unmodelled } = require('../../engine/unmodelled');

const LOOPBACK = '127.0.0.1';
const ANY = '0.0.0.0';
const FIRST_UNPRIVILEGED_PORT = 1024;
const OCTET = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IPV4 = new RegExp(`^(${OCTET}\\.){3}${OCTET}$`);

/** @param {unknown} text */
const isIPv4 = (text) => IPV4.test(String(text));

/**
 * Ends the run as undecided, naming a host that is not the loopback address.
 * @param {string} name
 * @param {string} use
 * @returns {never}
 */
function refuseHost(name, use) {
  const literal = isIPv4(name) || String(name).includes(':');
  return unmodelled(literal ? `${use} the host ${name}` : `a DNS look-up of ${name}`);
}

/** @param {unknown} value */
function toPort(value) {
  const port = typeof value === 'string' && value.trim() ? Number(value) : value;
  if (typeof port === 'number' && port === (port & 0xffff)) return port;
  return unmodelled(`the port number ${String(value)}`);
}

/** Whether a server with no host listens on IPv6 as well, which depends on the machine. */
const hasIPv6 = () => host.vary('whether the machine has IPv6') === 0;

/**
 * The ports of one protocol.
 * @template Owner
 */
class Ports {
  /** @type {Map<number, Owner | null>} Null for a port that the program has given up. */
  #owners = new Map();

  /** A port as the system would choose it. The two runs count in opposite directions. */
  choose() {
    const step = host.vary('a port chosen by the system') ? -7 : 3;
    let port = step > 0 ? 33001 : 60998;
    while (this.#owners.has(port)) port += step;
    this.#owners.set(port, null);
    return port;
  }

  /**
   * @param {number} wanted 0 for any.
   * @param {Owner} owner
   * @returns {number | undefined} The port, unless it is in use.
   */
  claim(wanted, owner) {
    if (wanted > 0 && wanted < FIRST_UNPRIVILEGED_PORT) unmodelled(`the privileged port ${wanted}`);
    const port = wanted || this.choose();
    // Another process may hold a port that the program names, but not in a calm run.
    if (this.#owners.get(port) || (!this.#owners.has(port) && host.late())) return undefined;
    this.#owners.set(port, owner);
    return port;
  }

  /** @param {number} port */
  release(port) {
    this.#owners.set(port, null);
  }

  /** @param {number} port */
  ownerOf(port) {
    const owner = this.#owners.get(port);
    if (owner !== undefined) return owner;
    return unmodelled(`traffic to port ${port}, which is not the program's own,`);
  }
}

/**
 * @param {string} address
 * @param {number} port
 */
function describe(address, port) {
  const end = { address, family: isIPv4(address) ? 'IPv4' : 'IPv6', port };
  // The first releases of Node 18 give the family as a number.
  if (!host.has('stream_corners_modelled')) lacks(end, 'on this release, address', 'family');
  return end;
}

/**
 * Ends the run as undecided if one of the named options is in use.
 * @param {any} options
 * @param {string} owner
 * @param {string} names Separated by white space.
 */
function refuseOptions(options, owner, names) {
  for (const name of names.trim().split(/\s+/)) {
    const value = options[name];
    if ((value ?? false) !== false) unmodelled(`the option ${name} of ${owner}`);
  }
}

module.exports = {
  ANY,
  LOOPBACK,
  Ports,
  describe,
  hasIPv6,
  isIPv4,
  refuseHost,
  refuseOptions,
  toPort,
};
