'use strict';
// Starts in the place of internal/boot.js when a run is traced or made with a mistake. The files
// here replace functions of the library before the rest of it loads, so other runs pay nothing.

const { explain } = require('../internal/host');

if (explain?.mistake) require('./mistakes').make(explain.mistake);
const trace = explain?.traces ? require('./trace') : undefined;
const hooks = require('../internal/boot');

module.exports = {
  ...hooks,
  /** @type {typeof hooks.runStep} */
  runStep(kind, id) {
    trace?.beginStep(kind, id);
    return hooks.runStep(kind, id);
  },
};
