'use strict';

const { requireFrom } = require('../internal/modules/commonjs');
const { directoryOf } = require('../internal/modules/source');
const { onlyThese } = require('../internal/unmodelled');

/** @param {unknown} filename A path or a file URL. */
function createRequire(filename) {
  const text = `${filename}`;
  return requireFrom(directoryOf(text.startsWith('/') ? text : require('./url').fileURLToPath(text)));
}

module.exports = onlyThese({ createRequire }, 'module');
