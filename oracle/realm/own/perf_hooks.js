'use strict';
// node:perf_hooks, of which only the clock is modelled.

const { readFinely } = require('../../core/clock');
const host = require('../../engine/host');
const library = require('../../engine/library');
const { setTag } = require('../../engine/members');
const { onlyThese, unmodelled } = require('../../engine/unmodelled');

class Performance extends library.require('internal/event_target').EventTarget {
  /** @returns {number} */
  now() {
    if (this !== performance && host.has('library_20')) unmodelled('now() of another object');
    return readFinely();
  }
}
if (host.has('library_20')) setTag(Performance);
host.makeOpaque(Performance.prototype, 'performance');

const performance = onlyThese(new Performance(), 'performance');

module.exports = onlyThese({ performance }, 'perf_hooks');
