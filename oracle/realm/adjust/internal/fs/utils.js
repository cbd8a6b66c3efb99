'use strict';
// Of what stat says, the oracle knows only the mode, and the size of a file or a link.

const { hasOwn } = require('../../../../engine/intrinsics');
const { hide } = require('../../../../engine/members');
const { lacks } = require('../../../../engine/unmodelled');

const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'].flatMap((t) => [t, `${t}Ms`, `${t}Ns`]);
const UNKNOWN = ['nlink', 'uid', 'gid', 'rdev', 'blksize', 'blocks', ...TIMES];
const { makeOpaque } = require('../../../../engine/host');

/** @param {any} exports */
module.exports = (exports) => {
  const { getStatsFromBinding } = exports;
  exports.getStatsFromBinding = (/** @type {Float64Array | BigInt64Array} */ fields) => {
    const stats = getStatsFromBinding(fields);
    const names = UNKNOWN.filter((name) => hasOwn(stats, name));
    if (Number(fields[1]) & 0o040000) names.push('size');
    lacks(stats, 'fs.Stats', names.join(' '));
    hide(stats, 'fs.Stats', 'dev ino');
    makeOpaque(stats, 'a description of a file');
    return stats;
  };
};
