'use strict';
// The way from a source, in a file or given to eval() or Function(), to QuickJS's compiler.

const host = require('../host');
const rewriter = require('./rewrite');
const { contains, indexOf } = require('./scan');

const { GAP, HELPER, dispute, forget, remember, withPlainNames } = rewriter;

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
 * @param {string} source Of a script.
 * @param {() => boolean} isWorthParsing
 */
function checkBlockFunctions(source, isWorthParsing) {
  const check = () => isWorthParsing() && require('./block-functions').isHoistingDisputed(source);
  if (remember(['block functions', source], check))
    dispute('a function in a block whose name has another use');
}

const CALLS_EVAL = String.raw`\beval${GAP}[()]`;

/** @type {typeof import('./function-names') | undefined} */
let functionNames;

/** @type {(source: string, isModule: boolean) => void} */
function checkFunctionNames(source, isModule) {
  const plain = withPlainNames(source);
  if (contains(plain, 'eval') && contains(plain, 'function') && new RegExp(CALLS_EVAL).test(plain))
    (functionNames ??= require('./function-names')).checkSource(source, isModule);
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
  checkFunctionNames(source, isModule);
  if (!isModule && hasInnerFunction(source))
    checkBlockFunctions(source, () => mayHaveBlockFunction(source, (text) => compiler(text, name)));
  const text = rewriter.rewrite(source, isModule);
  try {
    return compiler(text, name);
  } catch (error) {
    forget(source);
    return require('./refused').retryFile(source, name, isModule, compiler, error);
  }
}

/** QuickJS builds this from the arguments of Function() and its relatives. */
const FROM_CONSTRUCTOR = /^\((async )?function\*? anonymous\(/;

/**
 * V8 parses the parameters and the body apart, so that neither can close what the other opens.
 * @param {string} source What QuickJS has put together.
 * @param {number} parameters Where they begin.
 */
function isOneFunction(source, parameters) {
  if (/^[\w$,\s]*\) \{[^}]*\}\)$/.test(source.slice(parameters))) return true;
  return remember(['one function', source], () => {
    try {
      const { body } = require('./parser').parse(source, false).body[0].expression.expression;
      return body.start === source.indexOf('\n) {\n') + 3 && body.end === source.length - 1;
    } catch {
      return false;
    }
  });
}

host.onEval((source, compiles) => {
  if (!compiles) return require('./refused').retryEval(source);
  // The lexer of CommonJS reads a string in this way, and the words in one mean nothing.
  if (/^('[^']*'|"[^"]*")$/.test(source)) return source;
  const header = FROM_CONSTRUCTOR.exec(source)?.[0] ?? '';
  // QuickJS binds that name within the function, and V8 does not.
  if (/\banonymous\b/.test(withPlainNames(source.slice(header.length))))
    dispute('the name `anonymous`');
  if (header) {
    if (!isOneFunction(source, header.length)) dispute('where the body of a Function() ends');
    checkFunctionNames(source, false);
    if (hasInnerFunction(source)) checkBlockFunctions(source, () => true);
  } else if (/\b(var|function)\b/.test(source)) {
    // They differ on which names may be declared, and on when one begins to shadow another.
    dispute('what eval() declares');
  } else {
    // QuickJS keeps the value of a `try` block that threw, if the `catch` gives none.
    if (/\btry\b/.test(source)) dispute('the value of an eval() with a `try`');
    functionNames?.checkEvaluated(source);
  }
  return rewriter.rewrite(source, false);
});

module.exports = { compileFile };
