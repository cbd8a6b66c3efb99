'use strict';
// The way from a source, in a file or given to eval() or Function(), to QuickJS's compiler.

const host = require('../host');
const { HELPER } = require('../natives');
const { dispute } = require('../unmodelled');
const rewriter = require('./rewrite');
const { GAP, contains, insertAtWord } = require('./scan');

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

/** @type {(source: string) => string} An `@` is legal only in a comment or a literal. */
const markSigns = (source) =>
  SIGNS.reduce((text, { word, pattern }) => insertAtWord(text, word, pattern, () => '@'), source);

/** @param {string} source */
const hasSign = (source) => markSigns(source) !== source;

/** @type {(source: string, kind: 'script' | 'module' | 'eval') => void} */
function checkTree(source, kind) {
  const find = () => require('./disputed').findDispute(source, kind) ?? '';
  const found = remember(['dispute', kind, source], find);
  if (found) dispute(found);
}

/** What can stand just before the word `function`, but not before a plain declaration. */
const NO_DECLARATION = String.raw`(?:[=(,[?&|!>.]|\b(?:async|new|return))[ \t]*|[\w$]`;
const DECLARATION = new RegExp(
  String.raw`(?<!${NO_DECLARATION})function\b(?=${GAP}[\w$\\\x80-\uffff])`,
  'y',
);

/** A CommonJS file arrives wrapped in a function. Strict code hoists nothing out of a block. */
const STRICT_FILE = /[^{]*\{\s*(['"])use strict\1;/y;

/**
 * Asks QuickJS, which is much quicker than the parser, whether a sign is in code or a function in a
 * block: `var f; function f() {}` is legal in a function's body, and an error in a block. A `const`
 * is an error as the branch of an `if`. It may say yes too often, never too seldom.
 * @param {string} source Of a script.
 * @param {(text: string) => unknown} compiler
 */
function mayBeDisputed(source, compiler) {
  /** @param {number} at */
  const declare = (at) => `const {} = 0; var ${HELPER}${at}; function ${HELPER}${at}() {} `;
  let probe = markSigns(source);
  STRICT_FILE.lastIndex = 0;
  if (!STRICT_FILE.test(source)) probe = insertAtWord(probe, 'function', DECLARATION, declare);
  if (probe === source) return false;
  return remember([source], () => {
    try {
      compiler(probe);
      return false;
    } catch {
      return true;
    }
  });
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
  if (isModule ? hasSign(source) : mayBeDisputed(source, (probe) => compiler(probe, name)))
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
