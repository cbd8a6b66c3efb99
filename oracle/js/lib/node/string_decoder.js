'use strict';
// Decodes a stream of chunks, holding back a character that a chunk cuts in two.

const { bytesOf, codecOf, incompleteUtf8 } = require('../internal/buffer/encodings');
const { lacks, onlyThese } = require('../internal/unmodelled');

/** @param {Uint8Array} bytes */
function incompleteUtf16(bytes) {
  const odd = bytes.length % 2;
  const highSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
  return odd + (highSurrogate ? 2 : 0);
}

/** @type {Record<string, ((bytes: Uint8Array) => number) | undefined>} */
const countIncomplete = {
  utf8: incompleteUtf8,
  utf16le: incompleteUtf16,
  base64: (bytes) => bytes.length % 3,
  base64url: (bytes) => bytes.length % 3,
};

class StringDecoder {
  #codec;
  #held = new Uint8Array(0);

  /** @param {string | null} [encoding] */
  constructor(encoding) {
    this.#codec = codecOf(encoding || 'utf8');
    this.encoding = this.#codec.name;
  }

  /** @param {string | ArrayBufferView} chunk */
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) {
      const expected = ['Buffer', 'TypedArray', 'DataView'];
      throw require('../internal/errors').invalidArgType('buf', expected, chunk);
    }
    const bytes = new Uint8Array(this.#held.length + chunk.byteLength);
    bytes.set(this.#held);
    bytes.set(bytesOf(chunk), this.#held.length);
    const end = bytes.length - (countIncomplete[this.encoding]?.(bytes) ?? 0);
    this.#held = bytes.slice(end);
    return this.#codec.decode(bytes.subarray(0, end));
  }

  /** @param {string | ArrayBufferView} [chunk] */
  end(chunk) {
    const text = (chunk === undefined ? '' : this.write(chunk)) + this.#codec.decode(this.#held);
    this.#held = new Uint8Array(0);
    return text;
  }
}

require('../internal/opaque').markOpaque(StringDecoder.prototype, 'a StringDecoder');
lacks(StringDecoder.prototype, 'StringDecoder', 'lastChar lastNeed lastTotal text');

module.exports = onlyThese({ StringDecoder }, 'string_decoder');
