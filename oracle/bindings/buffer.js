'use strict';
// The part of Buffer's native half that makes objects. buffer.c has the rest.

const host = require('../engine/host');
const library = require('../engine/library');
const { unmodelled } = require('../engine/unmodelled');
const { internalBinding } = require('./index');

const { base64Slice, bytesOf, latin1Slice, repeat } = host.native.buffer;
const { ArrayBuffer, ArrayBufferIsView, Uint8Array, uncurryThis } = library.primordials;
const { RegExpPrototypeExec: match, StringPrototypeReplaceAll: replaceAll } = library.primordials;
const { ArrayPrototypeIndexOf: indexOf } = library.primordials;
const { encodings } = internalBinding('string_decoder');
const { untransferable_object_private_symbol: POOLED } = internalBinding('util').privateSymbols;
const transfer = uncurryThis(ArrayBuffer.prototype.transfer);

/** Numbers of encodings, as in encodings.h. */
const [BASE64, LATIN1] = [2, 4];

/** What `atob` and `btoa` return for a text that they refuse. */
const [TOO_SHORT, STRAY, NOT_LATIN1] = [-1, -2, -1];

/** @type {Record<string, (...args: any[]) => unknown>} */
module.exports = {
  atob(text) {
    const digits = replaceAll(text, /[\t\n\f\r ]/g, '');
    const found = match(/^([A-Za-z\d+/]*)(={0,2})$/, digits);
    if (found && found[1].length % 4 === 1) return TOO_SHORT;
    if (!found || (found[2] && digits.length % 4)) return STRAY;
    return latin1Slice(bytesOf(digits, BASE64));
  },
  btoa: (text) => (match(/[^\0-\xff]/, text) ? NOT_LATIN1 : base64Slice(bytesOf(text, LATIN1))),

  fill(buffer, value, start, end, name) {
    if (typeof value !== 'string')
      return repeat(buffer, start, end, ArrayBufferIsView(value) ? value : new Uint8Array([value]));
    const encoding = indexOf(encodings, library.require('internal/util').normalizeEncoding(name));
    return repeat(buffer, start, end, bytesOf(value, encoding));
  },

  ...(host.has('library_20') ? {} : require('./encoding_binding')),
  createFromString: (text, encoding) =>
    new (library.require('internal/buffer').FastBuffer)(bytesOf(text, encoding)),
  arrayBufferAlignedOffset: () => 0,
  createUnsafeArrayBuffer: (size) =>
    size < 2 ** 31 ? new ArrayBuffer(size) : unmodelled(`a buffer of ${size} bytes`),
  /** The pool must not be given away: some releases throw, and others empty every small buffer. */
  detachArrayBuffer: (memory) =>
    memory[POOLED] ? unmodelled('transferring a small Buffer, or pinned memory') : transfer(memory),
  getZeroFillToggle: () => new Uint32Array(1),
  setBufferPrototype() {},
  setDetachKey() {},
};
