'use strict';

const stacks = require('../engine/stacks');

module.exports = {
  /** assert.ok() asks, in order to quote the call that failed. */
  getErrorSourcePositions() {
    stacks.quotesSource = true;
    return {};
  },

  /** @type {(error: unknown, isRejection?: boolean) => void} */
  triggerUncaughtException: (error, isRejection) =>
    require('../core/uncaught').raise(error, isRejection ? 'unhandledRejection' : ''),
};
