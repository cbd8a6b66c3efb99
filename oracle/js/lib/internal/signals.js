'use strict';
// Signals that the program sends to itself (signal-last-in-poll).

const { Handle, Kind } = require('./handle');
const { unmodelled } = require('./unmodelled');

/** In the order of their numbers on Linux. */
const NAMES = `HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD
  CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS`
  .split(/\s+/)
  .map((name) => `SIG${name}`);

/**
 * These cannot be caught, mean something to V8, are second names, or are also raised by a failed
 * spawn or write.
 */
const RESERVED = /^SIG(KILL|STOP|ILL|BUS|FPE|SEGV|PROF|IOT|POLL|CHLD|PIPE)$/;
const IGNORED_BY_DEFAULT = /^SIG(CHLD|CONT|URG|WINCH)$/;

/** libuv queues signals in a pipe, and drops those that do not fit. */
const MOST_UNDELIVERED = 1024;

/** @returns {any} */
const theProcess = () => require('./process');

class Catcher {
  #undelivered = 0;
  #stopped = false;
  #handle;

  /** @param {string} name */
  constructor(name) {
    const deliver = this.#deliver.bind(this, name);
    this.#handle = new Handle(Kind.SIGNAL, { poll: deliver });
    this.#handle.setRef(false); // signal-listener-unreferenced
    this.#handle.setActive(true);
  }

  /**
   * @param {string} name
   * @returns {ReturnType<import('./handle').Turn>}
   */
  *#deliver(name) {
    this.#undelivered--;
    if (this.#stopped) this.stop();
    else yield () => theProcess().emit(name, name, NAMES.indexOf(name) + 1);
  }

  raise() {
    if (this.#undelivered === MOST_UNDELIVERED) unmodelled('a burst of more than 1,024 signals');
    this.#undelivered++;
    this.#handle.wake();
  }

  /** libuv finishes closing only once poll has taken, and dropped, the signals already caught. */
  stop() {
    this.#stopped = true;
    if (this.#undelivered > 0) this.#handle.setRef(true);
    else this.#handle.close();
  }
}

/** @type {Map<string, Catcher>} */
const catchers = new Map();

/** @param {string} name */
function listenerAdded(name) {
  if (RESERVED.test(name)) unmodelled(`a listener for ${name}`);
  if (NAMES.includes(name) && !catchers.has(name)) catchers.set(name, new Catcher(name));
}

/** @param {string} name */
function listenerRemoved(name) {
  if (theProcess().listenerCount(name) > 0) return;
  catchers.get(name)?.stop();
  catchers.delete(name);
}

/**
 * @param {unknown} pid
 * @param {unknown} [signal]
 */
function kill(pid, signal = 'SIGTERM') {
  if (pid !== theProcess().pid) unmodelled('a signal to another process');
  if (signal === 0) return true;
  const name = String(typeof signal === 'number' ? (NAMES[signal - 1] ?? signal) : signal);
  const catcher = catchers.get(name);
  if (catcher) catcher.raise();
  else if (!IGNORED_BY_DEFAULT.test(name)) unmodelled(`the signal ${name} without a listener`);
  return true;
}

module.exports = { kill, listenerAdded, listenerRemoved };
