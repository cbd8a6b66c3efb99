'use strict';
// Looks for signs that the real run, which is over, changed a file that it had depended on. The
// oracle then does not see the disk as that run found it.
//
// One sign is a file that has changed since the run began, where that time is known. The other
// needs no time: suppose that one entry was missing though it is there now, or the reverse. If the
// program then makes that very change, the supposition fits the disk as it is.

const host = require('../host');

/** @typedef {InstanceType<typeof import('./overlay').Inode>} Inode */

const { runBegan, changedAt, suppose, blame } = /** @type {import('../host').Leftovers} */ (
  host.leftovers
);

/** The real paths whose earlier state the program has depended on, and those that it has listed. */
const seen = new Set();
const listed = new Set();

/** Those that it has replaced without looking. */
const replaced = new Set();

/** @type {string | undefined} */
let supposed;
let suppositions = 0;
let blindCalls = 0;

/** @param {string} path */
function accuse(path) {
  blame(
    `the run may have changed ${path}, and the oracle sees only what it left ` +
      '(`loopcheck run` looks at the files first)',
  );
}

/** @type {(directory: Inode, name: string) => string | undefined} */
const realPathOf = ({ real }, name) => real && `${real.path === '/' ? '' : real.path}/${name}`;

const program = host.realPath(host.entry());
const foundations = [host.directory(), typeof program === 'string' ? '' : program.path];

/**
 * The run could not have started without these.
 * @param {string} path
 */
const isFoundation = (path) => foundations.some((inner) => `${inner}/`.startsWith(`${path}/`));

/** @param {string} path */
const changedInRun = (path) => runBegan > 0 && changedAt(path) > runBegan;

/**
 * What a real entry is supposed to have been, when it is first looked up.
 * @param {Inode} directory
 * @param {string} name
 * @param {boolean} exists
 * @returns {'missing' | 'file' | 'directory' | undefined} Undefined if it was as it is.
 */
function formerKind(directory, name, exists) {
  const path = String(realPathOf(directory, name));
  // The run came after the program was last saved.
  const changed = changedAt(exists ? path : String(directory.real?.path));
  if (isFoundation(path) || changed < changedAt(foundations[1])) return undefined;
  /** @type {('missing' | 'file' | 'directory')[]} */
  const kinds = exists ? ['missing'] : ['file', 'directory'];
  const kind = kinds.find(() => suppose(++suppositions));
  if (kind) supposed = path;
  return kind;
}

/**
 * @param {Inode} directory
 * @param {string} name
 * @param {Inode | null} inode
 */
function lookUp(directory, name, inode) {
  const path = realPathOf(directory, name);
  if (!path || blindCalls > 0 || replaced.has(path) || isFoundation(path)) return;
  seen.add(path);
  const entryMayBeNew = changedInRun(String(directory.real?.path));
  if (inode ? changedInRun(path) && (inode.kind === 'file' || entryMayBeNew) : entryMayBeNew)
    accuse(path);
}

/** @param {Inode} directory */
function list({ real }) {
  if (real && changedInRun(real.path)) accuse(real.path);
  listed.add(real?.path);
}

/**
 * An entry is about to be made or removed.
 * @param {Inode} directory
 * @param {string} name
 */
function place(directory, name) {
  const path = realPathOf(directory, name);
  if (!path) return;
  if ((seen.has(path) && path === supposed) || listed.has(directory.real?.path)) accuse(path);
  if (!seen.has(path)) replaced.add(path);
}

/** @param {Inode} file Its contents are about to change. */
function rewrite({ real, path }) {
  if (real && seen.has(real.path)) accuse(real.path);
  if (!seen.has(path)) replaced.add(path);
}

/**
 * Runs a look-up whose result the program does not depend on.
 * @template T
 * @param {() => T} action
 */
function blindly(action) {
  blindCalls++;
  try {
    return action();
  } finally {
    blindCalls--;
  }
}

module.exports = { blindly, formerKind, list, lookUp, place, rewrite };
