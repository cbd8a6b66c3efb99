'use strict';
// node:net.

const { isIPv4 } = require('../internal/net/addresses');
const { Server } = require('../internal/net/server');
const { Socket, connect } = require('../internal/net/socket');
const { onlyThese, unmodelled } = require('../internal/unmodelled');

/** @param {unknown} text */
const isIPv6 = (text) => String(text).includes(':') && unmodelled('checking an IPv6 address');

const members = {
  Server,
  Socket,
  Stream: Socket,
  connect,
  createConnection: connect,
  /** @param {...unknown} args */
  createServer: (...args) => new Server(...args),
  /** @param {unknown} text */
  isIP: (text) => (isIPv4(text) ? 4 : Number(isIPv6(text))),
  isIPv4,
  isIPv6,
};

module.exports = onlyThese(members, 'net');
