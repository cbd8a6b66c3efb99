'use strict';
// Bytes that the oracle does not compute, such as a digest. A program may pass them around; a look
// at them ends the run as undecided.

const { Buffer } = require('DELETED/node/buffer');
const { markOpaque } = require('DELETED/internal/opaque');
const { unmodelled } = require('../../engine/unmodelled');

/**
 * @param {string} what How a message names the bytes.
 * @param {number} [length] If it is known.
 * @param {object} [prototype]
 * @returns {object}
 */
function uncomputed(what, length, prototype = Buffer.prototype) {
  const look = () => unmodelled(`looking into ${what}`);
  const sizes = prototype === Buffer.prototype ? ['length', 'byteLength'] : ['byteLength'];
  const bytes = new Proxy(Object.create(prototype), {
    get(_target, key) {
      if (key === 'then') return undefined;
      return length !== undefined && sizes.includes(String(key)) ? length : look();
    },
    set: look,
    has: look,
    ownKeys: look,
    getOwnPropertyDescriptor: look,
  });
  markOpaque(bytes, what);
  return bytes;
}

module.exports = { uncomputed };
