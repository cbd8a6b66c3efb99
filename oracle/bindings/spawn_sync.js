'use strict';

const { unmodelled } = require('../engine/unmodelled');
const { errnoOf } = require('../kernel/files/failure');
const { obstacleTo } = require('../kernel/processes');

module.exports = {
  /** @param {any} command */
  spawn(command) {
    const error = errnoOf(obstacleTo(command));
    if (command.stdio.some((/** @type {any} */ each) => each.type === 'wrap' || each.fd > 2))
      unmodelled('this stdio option');
    return { error, status: null, signal: null, output: null, pid: 0 };
  },
};
