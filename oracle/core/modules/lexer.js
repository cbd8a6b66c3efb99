'use strict';
// Node finds the named exports of a CommonJS file with a lexer in WebAssembly. Older releases have
// V8 compile that in the background, when the ES module loader first meets such a file.

const host = require('../../engine/host');

/** V8 comes back to the main thread at least this often before the lexer is ready. */
const TASKS = 2;

let isReady = false;

/** Whether an import of a CommonJS file would have to wait (dynamic-import-read). */
const mustWait = () =>
  !isReady && host.has('entry_is_read_in_pool') && host.has('commonjs_import_waits');

/**
 * @param {() => void} done
 * @param {boolean} mayBeReady Other files were read meanwhile, which may have taken longer.
 */
function afterLexer(done, mayBeReady) {
  const finish = () => {
    isReady = true;
    done();
  };
  const { Job, submit } = require('../pool');
  if (!mustWait() || (mayBeReady && host.either())) finish();
  else submit(mayBeReady ? 1 : TASKS, finish, Job.NEEDS_NO_THREAD | Job.IS_V8_TASK);
}

module.exports = { afterLexer, mustWait };
