'use strict';
// Of what stat says, the oracle knows only the mode, and the size of a file or a link.

const host = require('../../../../engine/host');
const { hasOwn } = require('../../../../engine/intrinsics');
const { hide } = require('../../../../engine/members');
const { getOwnPropertyDescriptor } = require('../../../../engine/natives');
const { lacks } = require('../../../../engine/unmodelled');

const { defineProperties } = Object;

const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'].flatMap((t) => [t, `${t}Ms`, `${t}Ns`]);
const UNKNOWN = ['nlink', 'uid', 'gid', 'rdev', 'blksize', 'blocks', ...TIMES];
const DIRECTORY_OR_SOCKET = 0o040000;

/** @type {(sample: object, names: string[]) => any} Descriptors, which all instances can share. */
function guardsFor(sample, names) {
  const guards = Object.create(null);
  lacks(guards, 'fs.Stats', names.join(' '));
  const present = names.filter((name) => hasOwn(sample, name));
  const guard = (/** @type {string} */ name) => getOwnPropertyDescriptor(guards, name);
  return Object.fromEntries(present.map((name) => [name, { ...guard(name), enumerable: true }]));
}

/** @param {any} exports */
module.exports = (exports) => {
  const { getStatsFromBinding: make } = exports;
  const ofNumbers = guardsFor(make(new Float64Array(18)), [...UNKNOWN, 'dev', 'ino']);
  const ofBigints = guardsFor(make(new BigInt64Array(18)), UNKNOWN);
  exports.getStatsFromBinding = (/** @type {Float64Array | BigInt64Array} */ fields) => {
    const isBig = typeof fields[1] === 'bigint';
    const stats = defineProperties(make(fields), isBig ? ofBigints : ofNumbers);
    if (isBig) hide(stats, 'fs.Stats', 'dev ino'); // The library compares these.
    if (Number(fields[1]) & DIRECTORY_OR_SOCKET) lacks(stats, 'fs.Stats', 'size');
    host.makeOpaque(stats, 'a description of a file');
    return stats;
  };
};
