'use strict';
// Buffer's read* and write* methods for numbers.

const errors = require('../errors');
const { withUnknownMessage } = require('../members');

/**
 * @param {Uint8Array} buffer
 * @param {number} offset
 * @param {number} size
 */
function viewAt(buffer, offset, size) {
  errors.validateNumber(offset, 'offset');
  if (!Number.isInteger(offset)) throw errors.outOfRange('offset', 'an integer', offset);
  const last = buffer.length - size;
  if (last < 0) {
    const message = 'Attempt to access memory outside buffer bounds';
    throw errors.codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
  }
  if (offset < 0 || offset > last) throw errors.outOfRange('offset', `>= 0 and <= ${last}`, offset);
  return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
}

/**
 * @param {string} type As DataView names it.
 * @param {number} size
 * @param {number | bigint} value
 */
function checkRange(type, size, value) {
  if (type.startsWith('Float')) return;
  const span = 1n << BigInt(size * 8);
  const min = type.includes('Uint') ? 0n : -span / 2n;
  if (!(value < min || value > min + span - 1n)) return;
  const error = errors.outOfRange('value', `>= ${min} and <= ${min + span - 1n}`, value);
  throw size > 4 ? withUnknownMessage(error, 'a range error') : error;
}

/** @type {[name: string, type: string, size: number][]} */
const TYPES = [
  ['Float', 'Float32', 4],
  ['Double', 'Float64', 8],
];
for (const size of [1, 2, 4, 8]) {
  for (const sign of ['Int', 'UInt', 'Uint']) {
    const name = `${size === 8 ? 'Big' : ''}${sign}${size * 8}`;
    TYPES.push([name, name.replace('UInt', 'Uint'), size]);
  }
}

/** @type {Record<string, (this: Uint8Array, ...args: any[]) => unknown>} */
const methods = {};
for (const [name, type, size] of TYPES) {
  for (const order of size === 1 ? [''] : ['LE', 'BE']) {
    methods[`read${name}${order}`] = function (offset = 0) {
      /** @type {any} */
      const view = viewAt(this, offset, size);
      return view[`get${type}`](0, order === 'LE');
    };
    methods[`write${name}${order}`] = function (value, offset = 0) {
      checkRange(type, size, value);
      /** @type {any} */
      const view = viewAt(this, offset, size);
      view[`set${type}`](0, value, order === 'LE');
      return offset + size;
    };
  }
}

module.exports = methods;
