'use strict';
// What stat and readdir say about a file. realm/adjust/internal/fs/utils.js keeps the program from
// the fields that are not known.

const { bytesOf } = require('../../engine/bytes');
const host = require('../../engine/host');
const { sizeOf } = require('../../kernel/files/open-file');

/** @typedef {InstanceType<typeof import('../../kernel/files/overlay').Inode>} Inode */

const FIELDS = 18;
const [DEVICE, MODE, NUMBER, SIZE] = [0, 1, 7, 8];

/** libuv's numbers for the types in a directory, by the type bits of a mode. */
const TYPES = { 0o100000: 1, 0o040000: 2, 0o120000: 3, 0o140000: 5 };

/** @param {Inode} inode */
const typeOf = (inode) => TYPES[/** @type {keyof TYPES} */ (inode.mode & 0o170000)];

/** @type {(inode: Inode, isBig: boolean) => Float64Array | BigInt64Array} */
function describe(inode, isBig) {
  const fields = new Float64Array(FIELDS);
  fields[MODE] = inode.mode;
  fields[SIZE] = inode.target === undefined ? sizeOf(inode) : host.byteLength(inode.target);
  if (isBig !== true) return fields;
  // The library tells files apart by their numbers, and asks for bigints when it does.
  inode.doubtOtherNames();
  fields[DEVICE] = 1;
  for (const byte of bytesOf(inode.path))
    fields[NUMBER] = (fields[NUMBER] * 257 + byte) % (2 ** 44 - 17);
  return BigInt64Array.from(fields, BigInt);
}

module.exports = { describe, typeOf };
