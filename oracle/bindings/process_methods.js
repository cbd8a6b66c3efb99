'use strict';

const host = require('../engine/host');
const { unmodelled } = require('../engine/unmodelled');

module.exports = {
  /** @type {typeof import('./signal_wrap').kill} */
  _kill: (pid, number) => require('./signal_wrap').kill(pid, number),
  /** @param {string} text */
  _rawDebug: (text) => require('../core/output').err.pipe.write(host.byteLength(text) + 1),
  cwd: () => host.directory(),
  /** The program has its own, from core/clock.js. */
  hrtime: () => unmodelled('a duration that Node measures, as for console.time,'),
  /** @param {number} code */
  reallyExit: (code) => require('../core/lifecycle').terminate(code),
  /** @param {number} [mask] */
  umask: (mask) => require('../kernel/files/entries').umask(mask),
  uptime: () => require('../core/clock').uptime(),
};
