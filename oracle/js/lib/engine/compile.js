'use strict';
// The way from a source, in a file or given to eval() or Function(), to QuickJS's compiler.

const host = require('../internal/host');
const { rewrite } = require('./rewrite');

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

host.onEval((source, compiles) =>
  compiles ? rewrite(source, false) : require('./refused').retryEval(source),
);

module.exports = { compileFile };
