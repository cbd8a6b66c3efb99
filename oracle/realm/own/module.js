'use strict';

const { requireFrom } = require('../../core/modules/commonjs');
const { directoryOf } = require('../../core/modules/source');
const { onlyThese } = require('../../engine/unmodelled');

/** @param {unknown} filename A path or a file URL. */
function createRequire(filename) {
  const text = `${filename}`;
  const path = text.startsWith('/') ? text : require('../../engine/library').require('url').fileURLToPath(text);
  return requireFrom(directoryOf(path));
}

module.exports = onlyThese({ createRequire }, 'module');
