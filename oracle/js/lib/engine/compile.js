'use strict';
// The way from a source, in a file or given to eval() or Function(), to QuickJS's compiler.

const host = require('../internal/host');
const { dispute, rewrite } = require('./rewrite');

/**
 * Throws QuickJS's syntax error only if V8 would refuse the source too.
 * @template T
 * @param {string} source
 * @param {string} name
 * @param {boolean} isModule
 * @param {(text: string, name: string) => T} compiler
 * @returns {T}
 */
function compileFile(source, name, isModule, compiler) {
  const text = rewrite(source, isModule);
  try {
    return compiler(text, name);
  } catch (error) {
    return require('./refused').retryFile(source, name, isModule, compiler, error);
  }
}

/** QuickJS builds this from the arguments of Function() and its relatives. */
const FROM_CONSTRUCTOR = /^\((async )?function\*? anonymous\(/;

host.onEval((source, compiles) => {
  if (!compiles) return require('./refused').retryEval(source);
  // They differ on which names may be declared, and on when one begins to shadow another.
  if (/\b(var|function)\b/.test(source) && !FROM_CONSTRUCTOR.test(source))
    dispute('what eval() declares');
  return rewrite(source, false);
});

module.exports = { compileFile };
