'use strict';

module.exports = {
  /** @type {(error: unknown, isRejection?: boolean) => void} */
  triggerUncaughtException: (error, isRejection) =>
    require('../core/uncaught').raise(error, isRejection ? 'unhandledRejection' : ''),
};
