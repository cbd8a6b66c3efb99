'use strict';
// TCP between the program's own sockets (listen-tick, server-close-tick).

const host = require('../engine/host');
const { unmodelled } = require('../engine/unmodelled');
const addresses = require('../kernel/sockets/addresses');
const { Listener } = require('../kernel/sockets/listener');
const { answer, errno } = require('./handle-wrap');
const { internalBinding } = require('./index');
const { LibuvStreamWrap, channelOf } = require('./stream_wrap');

const { ANY_6, Binding, LOOPBACK_6, Ports } = addresses;
const { describe, isIPv6, lacksLoopback6, ownAddress } = addresses;
const { constants } = internalBinding('tcp_wrap');

/** @type {addresses.Ports<Listener>} */
const ports = new Ports();

/** @type {Set<number>} The ports that connections have come from, which may linger. */
const sources = new Set();

class TCP extends LibuvStreamWrap {
  #channel = channelOf(this);
  /** @type {addresses.Binding | undefined} */
  #binding;
  /** libuv keeps that from bind() for the next call. */
  #isInUse = false;
  /** @type {Listener | undefined} */
  #listener;

  /** @type {(address: string, port: number, flags?: number) => number} */
  bind(address, port, flags = 0) {
    ownAddress(address, 'listening on');
    if (address === LOOPBACK_6 && lacksLoopback6()) return errno('EADDRNOTAVAIL');
    if (flags & ~constants.UV_TCP_IPV6ONLY) unmodelled('the option reusePort');
    if (this.#binding || sources.has(port)) unmodelled('binding a socket or a port that is in use');
    const binding = new Binding(address, port, flags !== 0 && address === ANY_6);
    this.#isInUse = ports.isTaken(binding);
    // The error names the address, which is the other one if the kernel has no IPv6.
    if (this.#isInUse && binding.isDual && host.late()) return errno('EAFNOSUPPORT');
    binding.port ||= ports.choose();
    this.#binding = binding;
    return 0;
  }

  /** @type {TCP['bind']} */
  bind6(address, port, flags) {
    return TCP.prototype.bind.call(this, address, port, flags);
  }

  /** @param {number} backlog */
  listen(backlog) {
    const binding = this.#binding ?? unmodelled('listening on a socket that is not bound');
    if (this.#listener) return 0;
    if (this.#isInUse || ports.isTaken(binding)) return errno('EADDRINUSE');
    this.#listener = new Listener(this.#channel.handle, backlog, (link) => {
      const client = new TCP();
      client.#channel.attach(link);
      /** @type {any} */ (this).onconnection(0, client);
    });
    ports.assign(binding.port, Object.assign(this.#listener, { binding }));
    return 0;
  }

  /** @type {(request: any, address: string, port: number) => number} */
  connect(request, wanted, port) {
    const channel = this.#channel;
    const address = ownAddress(wanted, 'a connection to');
    if (channel.endpoint || channel.refusal || channel.handle.closing || this.#isInUse)
      unmodelled('connecting a socket that is in use');
    if (this.#binding && isIPv6(this.#binding.address) !== isIPv6(address))
      unmodelled('a connection from an address of the other family');
    if (address === LOOPBACK_6 && lacksLoopback6()) {
      this.#binding ??= new Binding(ANY_6, 0, true);
      return errno(host.vary('why ::1 is out of reach') ? 'ENETUNREACH' : 'EADDRNOTAVAIL');
    }
    // The port is chosen only if the program asks, since it would tell histories apart.
    let own = this.#binding?.port ?? 0;
    const source = () => {
      sources.add((own ||= ports.choose()));
      return own;
    };
    if (own) source();
    const ends = {
      local: () => describe(address, source()),
      remote: () => describe(address, port),
    };
    const listener = ports.ownerOf(address, port);
    if (listener?.binding) {
      const { binding } = listener;
      const endpoint = listener.enqueue({
        local: () => describe(binding.sees(address), port),
        remote: () => describe(binding.sees(address), source()),
      });
      channel.listener = listener;
      channel.attach({ endpoint, ends });
    } else {
      Object.assign(channel, { refusal: 'ECONNREFUSED', ends });
    }
    // Node takes the callback away when it gives an address up.
    channel.awaitConnect('poll', (code) =>
      request.oncomplete?.(errno(code), this, request, !code, !code),
    );
    return 0;
  }

  /** @type {TCP['connect']} */
  connect6(request, address, port) {
    return TCP.prototype.connect.call(this, request, address, port);
  }

  /** @param {object} out */
  getsockname(out) {
    const { ends, handle, endpoint, refusal } = this.#channel;
    if (handle.closing || this.#isInUse) return errno(handle.closing ? 'EBADF' : 'EADDRINUSE');
    if (refusal || endpoint?.hungUp) unmodelled('the address of a socket with no connection');
    return answer(out, ends?.local() ?? this.#binding?.describe() ?? 'EBADF');
  }

  /** @param {object} out */
  getpeername(out) {
    const { ends, handle, endpoint } = this.#channel;
    if (handle.closing) return errno('EBADF');
    if (endpoint?.hungUp) unmodelled('the address of a socket with no connection');
    return answer(out, (endpoint && ends?.remote()) ?? 'ENOTCONN');
  }

  /** Any delay that Nagle's algorithm causes is allowed with or without it. */
  setNoDelay() {
    return 0;
  }

  setKeepAlive() {
    return 0;
  }

  /** @param {() => void} callback */
  reset(callback) {
    if (!this.#channel.handle.closing) this.#channel.close(callback.bind(this), true);
    return 0;
  }

  /** @param {unknown} [callback] */
  close(callback) {
    super.close(callback);
    if (this.#listener?.binding) ports.assign(this.#listener.binding.port, null);
    this.#listener?.close();
    this.#listener = undefined;
  }
}

module.exports = { TCP, TCPConnectWrap: class TCPConnectWrap {} };
