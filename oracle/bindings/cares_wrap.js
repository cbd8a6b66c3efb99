'use strict';
// dns.lookup of localhost, which is a trip through the pool. Node's library answers for a literal
// address itself, in a tick.

const { submit } = require('../core/pool');
const host = require('../engine/host');
const { unmodelled } = require('../engine/unmodelled');
const { LOOPBACK, isIPv6, localhost, ownAddress } = require('../kernel/sockets/addresses');
const { internalBinding } = require('./index');

const { AI_ADDRCONFIG, DNS_ORDER_IPV4_FIRST, DNS_ORDER_IPV6_FIRST } = internalBinding('cares_wrap');

/** @param {any} request Its callback is one of two that the library has for the purpose. */
const wantsAll = (request) => request.oncomplete.name !== 'onlookup';

/**
 * @param {any} request
 * @param {string} name
 * @param {number} family
 * @param {number} hints
 * @param {number | boolean} order Earlier releases say whether to leave the order as it is.
 */
function getaddrinfo(request, name, family, hints, order) {
  if (name !== 'localhost') unmodelled(`a DNS look-up of ${name}`);
  if (family === 6) unmodelled('a DNS look-up of localhost for IPv6');
  submit(1, () => {
    const isFiltered = (hints & AI_ADDRCONFIG) !== 0;
    const found = family === 4 ? [LOOPBACK] : [...localhost(isFiltered)];
    // Where glibc looks only for IPv4, it takes the line for ::1 as a second one for 127.0.0.1.
    const mayRepeat = (family === 4 || isFiltered) && found.length === 1;
    if (mayRepeat && wantsAll(request) && host.late()) found.push(LOOPBACK);
    const wants4First = order === false || order === DNS_ORDER_IPV4_FIRST;
    if (isIPv6(found[0]) ? wants4First : order === DNS_ORDER_IPV6_FIRST) found.reverse();
    request.oncomplete(0, found);
  });
  return 0;
}

/** @param {string} address A server checks with this that its address is not link-local. */
function convertIpv6StringToBuffer(address) {
  const bytes = new Uint8Array(16);
  bytes[15] = +(ownAddress(address, 'listening on') === address);
  return bytes;
}

module.exports = {
  ChannelWrap: class ChannelWrap {},
  GetAddrInfoReqWrap: class GetAddrInfoReqWrap {},
  convertIpv6StringToBuffer,
  getaddrinfo,
};
