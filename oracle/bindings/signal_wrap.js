'use strict';
// Signals that the program sends to itself (signal-last-in-poll).

const library = require('../engine/library');
const { unmodelled } = require('../engine/unmodelled');
const { Handle, Kind } = require('../core/handle');

/**
 * These cannot be caught, mean something to V8, or are also raised by a failed
 * spawn or write.
 */
const RESERVED = /^SIG(KILL|STOP|ILL|BUS|FPE|SEGV|PROF|CHLD|PIPE)$/;
const IGNORED_BY_DEFAULT = /^SIG(CHLD|CONT|URG|WINCH)$/;

/** libuv queues signals in a pipe, and drops those that do not fit. */
const MOST_UNDELIVERED = 1024;

/** @param {number} number */
function nameOf(number) {
  const { signals } = library.require('internal/bootstrap/realm').internalBinding('constants').os;
  return Object.keys(signals).find((name) => signals[name] === number) ?? `${number}`;
}

/** @type {Map<number, Signal>} */
const catchers = new Map();

/** @type {(pid: number, number: number) => number} What process._kill does. */
let kill;

class Signal {
  #number = 0;
  #undelivered = 0;
  #stopped = false;
  #handle = new Handle(Kind.SIGNAL, { poll: this.#deliver.bind(this) });

  /** (signal-listener-unreferenced) */
  unref() {
    this.#handle.setRef(false);
  }

  /** @param {number} number */
  start(number) {
    if (RESERVED.test(nameOf(number)) || catchers.has(number))
      unmodelled(`a listener for ${nameOf(number)}`);
    catchers.set((this.#number = number), this);
    this.#handle.setActive(true);
    return 0;
  }

  /** libuv finishes closing only once poll has taken, and dropped, the signals already caught. */
  close() {
    if (!this.#stopped) catchers.delete(this.#number);
    this.#stopped = true;
    if (this.#undelivered > 0) this.#handle.setRef(true);
    else this.#handle.close();
  }

  /** @returns {ReturnType<import('../core/handle').Turn>} */
  *#deliver() {
    this.#undelivered--;
    if (this.#stopped) this.close();
    else yield () => /** @type {any} */ (this).onsignal(this.#number);
  }

  static {
    kill = (pid, number) => {
      if (+pid !== library.process.pid) unmodelled('a signal to another process');
      const catcher = catchers.get(number);
      if (!catcher && number !== 0 && !IGNORED_BY_DEFAULT.test(nameOf(number)))
        unmodelled(`the signal ${nameOf(number)} without a listener`);
      if (!catcher) return 0;
      if (catcher.#undelivered++ === MOST_UNDELIVERED)
        unmodelled('a burst of more than 1,024 signals');
      catcher.#handle.wake();
      return 0;
    };
  }
}

module.exports = { Signal, kill };
