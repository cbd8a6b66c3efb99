'use strict';
// The way from a source, in a file or given to eval() or Function(), to QuickJS's compiler.

const host = require('../host');
const { HELPER } = require('../natives');
const { dispute } = require('../unmodelled');
const rewriter = require('./rewrite');
const { GAP, contains, indexOf, matchesAtWord } = require('./scan');

const { remember } = rewriter;

/**
 * What disputed.js may find: a word, and a pattern to try where it occurs. They only spare most
 * sources the parser, so they may match too much, never too little.
 */
const SIGNS = Object.entries({
  with: String.raw`(?<![.\w$])with${GAP}\(`,
  eval: String.raw`\beval${GAP}[()]`,
  super: String.raw`super${GAP}\[`,
  '\\u': String.raw`\\u(00|\{0*)[67]`, // A name may be spelt with escapes.
}).map(([word, pattern]) => ({ word, pattern: new RegExp(pattern, 'y') }));

/** @param {string} source */
const hasSign = (source) => SIGNS.some(({ word, pattern }) => matchesAtWord(source, word, pattern));

/** @type {(source: string, kind: 'script' | 'module' | 'eval') => void} */
function checkTree(source, kind) {
  const find = () => require('./disputed').findDispute(source, kind) ?? '';
  const found = remember(['dispute', kind, source], find);
  if (found) dispute(found);
}

const NAMED_FUNCTION = String.raw`function\b(?=${GAP}[\w$\\\x80-\uffff])`;

/** What can stand just before the word `function`, but not before a plain declaration. */
const NO_DECLARATION = /([=(,[?&|!>.]|\b(async|new|return))[ \t]*$|[\w$]$/;

/** A CommonJS file, like the body that Function() is given, arrives wrapped in a function. */
const hasInnerFunction = (/** @type {string} */ source) =>
  indexOf(source, 'function', indexOf(source, 'function', 0) + 1) >= 0;

/**
 * Asks QuickJS, which is much quicker than the parser: `var f; function f() {}` is legal in a
 * function's body, and an error in a block. A `const` is an error as the branch of an `if`.
 * It may say yes too often, never too seldom.
 * @param {string} source
 * @param {(text: string) => unknown} compiler
 */
function mayHaveBlockFunction(source, compiler) {
  const probe = source.replace(new RegExp(NAMED_FUNCTION, 'g'), (word, at) =>
    NO_DECLARATION.test(source.slice(Math.max(at - 8, 0), at))
      ? word
      : `const {} = 0; var ${HELPER}${at}; function ${HELPER}${at}() {} ${word}`,
  );
  try {
    if (probe !== source) compiler(probe);
    return false;
  } catch {
    return true;
  }
}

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
  const text = rewriter.rewrite(source, isModule);
  let compiled;
  try {
    compiled = compiler(text, name);
  } catch (error) {
    compiled = require('./refused').retryFile(source, name, isModule, compiler, error);
  }
  const probe = () => mayHaveBlockFunction(source, (probed) => compiler(probed, name));
  if (hasSign(source) || (!isModule && hasInnerFunction(source) && remember([source], probe)))
    checkTree(source, isModule ? 'module' : 'script');
  return compiled;
}

host.onEval((source, compiles) => {
  if (!compiles) return require('./refused').retryEval(source);
  if (hasSign(source) || ['var', 'function', 'try'].some((word) => contains(source, word)))
    checkTree(source, 'eval');
  return rewriter.rewrite(source, false);
});

module.exports = { compileFile };
