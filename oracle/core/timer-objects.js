'use strict';
// What timers and immediates have in common.

const host = require('../engine/host');
const library = require('../engine/library');
const { lacks } = require('../engine/unmodelled');

/**
 * @param {Function} Class
 * @param {string} internals Those of Node's own fields that are not modelled.
 * @param {(timer: any) => void} clear
 */
function adopt(Class, internals, clear) {
  lacks(Class.prototype, Class.name, internals);
  Class.prototype[library.primordials.SymbolDispose] = function () {
    clear(this);
  };
  host.makeOpaque(Class.prototype, `${Class.name}.prototype`);
}

/**
 * @param {Function} setter
 * @param {'setTimeout' | 'setImmediate'} name What util.promisify() gives for it.
 */
function promisifyAs(setter, name) {
  Object.defineProperty(setter, Symbol.for('nodejs.util.promisify.custom'), {
    get: () => library.require('timers/promises')[name],
    enumerable: true,
  });
}

const isAlwaysTiming = () => true;

/**
 * The time by the program's own schedule: how long the run has lasted if nothing ever stalled.
 * Timers that fire and blocking waits move it. It decides no order. It stands still while nothing
 * is being timed by it, so that it keeps no histories from merging.
 */
const schedule = {
  ms: 0,
  /** @type {Set<(ms: number, blocked: boolean) => boolean>} Each says whether it is timing. */
  watchers: new Set(),

  /** It keeps running from then on. */
  read() {
    this.watchers.add(isAlwaysTiming);
    return this.ms;
  },

  /**
   * @param {number} ms
   * @param {boolean} [blocked] Whether the loop stood still meanwhile.
   */
  reach(ms, blocked = false) {
    if (ms <= this.ms || this.watchers.size === 0) return;
    for (const watcher of this.watchers) if (watcher(ms, blocked)) this.ms = ms;
  },
};

module.exports = { adopt, promisifyAs, schedule };
