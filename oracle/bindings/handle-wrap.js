'use strict';
// What Node's objects for sockets have in common.

const host = require('../engine/host');
const { hide } = require('../engine/members');
const { ASYNC_ID } = require('./async_wrap');
const { internalBinding } = require('./index');

const uv = internalBinding('uv');

/** @type {(code?: string) => number} libuv's number for a code such as 'EPIPE', and 0 for none. */
const errno = (code) => (code ? uv[`UV_${code}`] : 0);

/** @type {(out: object, end: object | string) => number} Fills in an address, or fails. */
const answer = (out, end) => (typeof end === 'string' ? errno(end) : (Object.assign(out, end), 0));

/** @typedef {{ handle: import('../core/handle').Handle, close(done?: () => void): void }} Device */

class HandleWrap {
  #device;

  /** @param {() => Device} device Gives the part of the kernel that the object stands for. */
  constructor(device) {
    this.#device = device;
    host.makeOpaque(this, 'the handle of a socket');
  }

  /** @param {unknown} [callback] */
  close(callback) {
    const done = typeof callback === 'function' ? callback.bind(this) : undefined;
    if (!this.#device().handle.closing) this.#device().close(done);
  }

  ref() {
    this.#device().handle.setRef(true);
  }

  unref() {
    this.#device().handle.setRef(false);
  }

  hasRef() {
    const { refed, isClosed } = this.#device().handle;
    return refed && !isClosed;
  }

  getAsyncId() {
    return ASYNC_ID;
  }

  // An HTTP agent calls these two for the sake of async hooks, when it reuses a socket.
  asyncReset() {}

  getProviderType() {}
}
hide(HandleWrap.prototype, "a socket's handle", 'asyncReset getProviderType');

module.exports = { HandleWrap, answer, errno };
