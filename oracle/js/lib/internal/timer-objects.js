'use strict';
// What timers and immediates have in common.

const host = require('./host');
const { markOpaque } = require('./opaque');
const { lacks } = require('./unmodelled');

/**
 * @param {Function} Class
 * @param {string} what How a message names one.
 * @param {string} internals Node's own fields.
 */
function adopt(Class, what, internals) {
  if (!host.has('timers_have_has_ref')) delete Class.prototype.hasRef;
  markOpaque(Class.prototype, what);
  lacks(Class.prototype, Class.name, internals);
}

/**
 * @param {Function} setter
 * @param {'setTimeout' | 'setImmediate'} name What util.promisify() gives for it.
 */
function promisifyAs(setter, name) {
  Object.defineProperty(setter, Symbol.for('nodejs.util.promisify.custom'), {
    get: () => require('./modules/builtins').load('timers/promises')[name],
    enumerable: true,
  });
}

/**
 * The time by the program's own schedule: how long the run has lasted if nothing ever stalled.
 * Timers that fire and blocking waits move it. It decides no order.
 */
const schedule = {
  ms: 0,
  /** @type {Set<(blocked: boolean) => void>} */
  watchers: new Set(),

  /**
   * @param {number} ms
   * @param {boolean} [blocked] Whether the loop stood still meanwhile.
   */
  reach(ms, blocked = false) {
    if (ms <= this.ms) return;
    this.ms = ms;
    for (const watcher of this.watchers) watcher(blocked);
  },
};

module.exports = { adopt, promisifyAs, schedule };
