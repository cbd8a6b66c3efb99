'use strict';
// Random bytes, for the one file of Node's crypto that the oracle has. A run is repeated with other
// bytes, and is undecided if that changes what the program does.

const { Job, submit } = require('../core/pool');
const host = require('../engine/host');
const library = require('../engine/library');

let state = 1;

/**
 * One variant is low and differs from byte to byte, the other is high and constant, so that neither
 * a threshold nor a comparison of two values comes out the same in both.
 * @param {Uint8Array} bytes
 */
function scramble(bytes) {
  if (host.vary('a random value')) return bytes.fill(0xff);
  for (let index = 1; index < bytes.length; index++) {
    state = (state * 48271) % 0x7fffffff;
    bytes[index] = state & 0xfe;
  }
  bytes[0] = bytes.length === 1 ? (state++ % 8) & 0xfe : 0;
  return bytes;
}

class RandomBytesJob {
  /** @type {(() => void) | undefined} */
  ondone;

  /**
   * The pool may fill the buffer at once.
   * @param {unknown} _mode
   * @param {any} target A buffer, or a view of one.
   * @param {number} offset
   * @param {number} size
   */
  constructor(_mode, target, offset, size) {
    scramble(new Uint8Array(target.buffer ?? target, (target.byteOffset ?? 0) + offset, size));
  }

  run() {
    if (this.ondone) submit(1, this.ondone, Job.HOLDS_PLACE);
    return [];
  }
}

module.exports = {
  RandomBytesJob,
  secureBuffer: (/** @type {number} */ size) => library.require('buffer').Buffer.alloc(size),
};
