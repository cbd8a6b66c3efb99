'use strict';

const { isBuiltin, renewals } = require('../../core/modules/builtins');
const { MODULE, newModule, requireFor } = require('../../core/modules/commonjs');
const library = require('../../engine/library');
const { onlyTheseStatics, unmodelled } = require('../../engine/unmodelled');

/** @param {unknown} filename A path or a file URL. */
function createRequire(filename) {
  const text = `${filename}`;
  if (!/^(\/|file:)/.test(text)) unmodelled('createRequire() without an absolute path');
  const path = text.startsWith('/') ? text : library.require('internal/url').fileURLToPath(text);
  return requireFor(newModule(path.endsWith('/') ? `${path}noop.js` : path));
}

function syncBuiltinESMExports() {
  for (const name in renewals) renewals[name]();
}

function Module() {
  unmodelled('making a Module');
}

const guarded = onlyTheseStatics(Module, 'Module');
Object.assign(Module, { Module: guarded, createRequire, isBuiltin, syncBuiltinESMExports });
Module.prototype = MODULE;

module.exports = guarded;
