'use strict';
// Looks for signs that the real run, which is over, changed a file that it had depended on. The
// oracle then does not see the disk as that run found it.
//
// The run came after the program was last saved, so a file that has changed since then is suspect
// if the program is able to make such a change. It is if it makes one here, or if its source names
// a call that does: with the disk as it is now, it may never get to that call. For that
// reason no guard on an object could stand in for the look at the source.

const host = require('../engine/host');

/** @typedef {{ kind?: string, real?: { path: string } }} Inode */

const { changedAt, blame } = /** @type {import('../engine/host').Leftovers} */ (host.leftovers);

/** One kind of change to the disk. */
class Change {
  #isPossible = false;
  /** @type {string | undefined} */
  #suspect;

  /** @param {RegExp} calls */
  constructor(calls) {
    this.calls = calls;
  }

  /** @param {string} path It may have undergone this change. */
  suspect(path) {
    this.#suspect ??= path;
    this.#judge();
  }

  allow() {
    this.#isPossible = true;
    this.#judge();
  }

  #judge() {
    if (!this.#isPossible || this.#suspect === undefined) return;
    blame(
      `the run may have changed ${this.#suspect}, and the oracle sees only what it left ` +
        '(`loopcheck run` looks at the files first)',
    );
  }
}

const writing = new Change(
  /(write|append|copy)File|WriteStream|truncate|mkd|rename|chmod|\b(open|cp|(sym)?link)(Sync)?\b/,
);
const removing = new Change(/unlink|\brm(dir)?(Sync)?\b|rename/);

const found = host.realPath(host.entry());
const program = typeof found === 'string' ? host.entry() : found.path;
const savedAt = changedAt(program);

/** @param {string} path */
const isNewer = (path) => changedAt(path) > savedAt;

/**
 * The run could not have started without these.
 * @param {string} path
 */
const isFoundation = (path) =>
  [host.directory(), program].some((inner) => `${inner}/`.startsWith(`${path}/`));

/**
 * Whether a real path is beyond suspicion: a foundation, or one that the program has replaced. A
 * path is entered when it is first looked up, so that the order of changes leaves no trace.
 * @type {Record<string, boolean>}
 */
const isCleared = Object.assign(Object.create(null), { '': true });
let blindCalls = 0;

/** @type {(directory: Inode, name: string) => string | undefined} */
const realPathOf = ({ real }, name) => real && `${real.path === '/' ? '' : real.path}/${name}`;

/**
 * A directory's time changes with its list, so it is new only if its parent has changed too.
 * @param {Inode} directory
 * @param {string} name
 * @param {Inode | null} inode
 */
function lookUp(directory, name, inode) {
  const path = realPathOf(directory, name);
  if (!path || (isCleared[path] ??= isFoundation(path)) || blindCalls > 0) return;
  const listIsNewer = isNewer(String(directory.real?.path));
  if (!inode && listIsNewer) removing.suspect(path);
  if (inode && isNewer(path) && (inode.kind === 'file' || listIsNewer)) writing.suspect(path);
}

/** @param {Inode} directory */
function list({ real }) {
  if (!real || !isNewer(real.path)) return;
  writing.suspect(real.path);
  removing.suspect(real.path);
}

/**
 * An entry is about to be made or removed.
 * @param {Inode} directory
 * @param {string} name
 * @param {Inode | null} inode
 */
function place(directory, name, inode) {
  isCleared[realPathOf(directory, name) ?? ''] = true;
  (inode ? writing : removing).allow();
}

/** @param {Inode} file Its contents are about to change. */
function rewrite({ real }) {
  isCleared[real?.path ?? ''] = true;
  writing.allow();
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

/**
 * The module loader has read a file, which may be data as well as source.
 * @param {string} path
 * @param {string} text
 */
function load(path, text) {
  const isData = path.endsWith('.json');
  if (isData && !path.endsWith('/package.json') && isNewer(path)) writing.suspect(path);
  for (const change of isData ? [] : [writing, removing])
    if (change.calls.test(text)) change.allow();
}

/** @param {Inode} inode To write a file anew does not put its mode back. */
function setAttributes({ real }) {
  writing.allow();
  if (real && isNewer(real.path)) writing.suspect(real.path);
}

module.exports = { blindly, list, load, lookUp, place, rewrite, setAttributes };
