'use strict';

const { requireFrom } = require('../internal/modules/commonjs');
const { directoryOf } = require('../internal/modules/source');
const { onlyThese } = require('../internal/unmodelled');

/** @param {unknown} filename A path or a file URL. */
function createRequire(filename) {
  const text = `${filename}`;
  const path = text.startsWith('/') ? text : require('./url').fileURLToPath(text);
  return requireFrom(directoryOf(path));
}

module.exports = onlyThese({ createRequire }, 'module');
