'use strict';
// Programs that cannot be started (spawn-failure). A child that would really start is undecided.

const { unmodelled } = require('../engine/unmodelled');
const { forgetNewest } = require('./files/descriptors');
const { runNow, single } = require('./files/jobs');
const overlay = require('./files/overlay');

const DEFAULT_PATH = '/usr/local/bin:/bin:/usr/bin';

/** Linux may refuse a longer argument, or a larger environment, before it looks for the file. */
const SURE_BYTES = 2 ** 15;

const starts = () => unmodelled('a child process that really starts');

/** @type {(path: string, kind: string) => string | undefined} Why it cannot be run, or entered. */
function obstacleAt(path, kind) {
  const inode = runNow(single([path], [], () => overlay.find(path)));
  if (typeof inode === 'string') return inode;
  if (inode.kind !== kind) return kind === 'file' ? 'EACCES' : 'ENOTDIR';
  return overlay.denies(inode, 1);
}

/**
 * @param {{ file: string, args?: string[], envPairs?: string[] } & Record<string, any>} command
 * @returns {string} One of the errors that Node reports later; it throws the others.
 */
function obstacleTo({ file, args = [], cwd, envPairs = [], uid, gid }) {
  if ((uid ?? gid ?? null) !== null) unmodelled('a child with another user or group');
  if (`${args}${envPairs}`.length > SURE_BYTES) unmodelled('so large a command');
  // The path that the program is given for Node itself is made up.
  if (file.endsWith('/bin/node')) starts();
  forgetNewest();
  const folders = envPairs.find((pair) => pair.startsWith('PATH='))?.slice(5) ?? DEFAULT_PATH;
  const paths = file.includes('/') ? [file] : folders.split(':').map((f) => `${f || '.'}/${file}`);
  const obstacle = (/** @type {string} */ path) =>
    obstacleAt(cwd && path[0] !== '/' ? `${cwd}/${path}` : path, 'file') ?? starts();
  const toEnter = cwd && obstacleAt(cwd, 'directory');
  const codes = toEnter ? [toEnter] : paths.map(obstacle);
  const other = codes.find((code) => code !== 'ENOENT' && code !== 'EACCES');
  if (other) unmodelled(`a spawn that fails with ${other}`);
  return codes.includes('EACCES') ? 'EACCES' : 'ENOENT';
}

module.exports = { obstacleTo };
