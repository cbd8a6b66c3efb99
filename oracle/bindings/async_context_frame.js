'use strict';
// There is never a context.

const { unmodelled } = require('../engine/unmodelled');

module.exports = {
  getContinuationPreservedEmbedderData() {},
  /** @param {unknown} frame */
  setContinuationPreservedEmbedderData(frame) {
    if (frame !== undefined) unmodelled('AsyncLocalStorage');
  },
};
