'use strict';
// A name that is re-exported in a circle through `export *`. The standard, and QuickJS, skip that
// path and look further. V8 can refuse to link.

const host = require('../../engine/host');

/** @param {import('./graph').Graph} modules */
function doubtExportCycles(modules) {
  /** @type {(name: string, pattern: RegExp) => boolean} */
  const has = (name, pattern) => pattern.test(modules.get(name)?.source ?? '');
  for (const [name, { imports }] of modules) {
    if (!has(name, /\bexport\s*\{/)) continue;
    const reached = new Set(imports.filter((other) => has(other, /\bexport\s*\*/)));
    for (const other of reached) {
      if (has(other, /\bexport\s*[*{]/)) modules.get(other)?.imports.forEach((n) => reached.add(n));
    }
    if (reached.has(name)) host.doubt('a cycle of re-exports through `export *` is not modelled');
  }
}

module.exports = { doubtExportCycles };
