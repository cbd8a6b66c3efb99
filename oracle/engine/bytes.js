'use strict';
// Bytes, as bindings and the kernel pass them around.

const host = require('./host');

/** @param {string | ArrayBufferView} data Text becomes UTF-8, and a view keeps its memory. */
const bytesOf = (data) =>
  typeof data === 'string'
    ? new Uint8Array(host.encodeUtf8(data))
    : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

/** @param {Uint8Array[]} parts */
const totalSize = (parts) => parts.reduce((sum, part) => sum + part.length, 0);

/** @param {Uint8Array[]} parts The result is a copy, and has its buffer to itself. */
function join(parts) {
  const whole = new Uint8Array(totalSize(parts));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

module.exports = { bytesOf, join, totalSize };
