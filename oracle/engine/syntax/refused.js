'use strict';
// Sources that QuickJS refuses. It does so with some that V8 accepts, so a syntax error is the
// program's only if Acorn finds one too, at a place where Acorn knows all that V8 does.

const host = require('../host');
const { unmodelled } = require('../unmodelled');
const { HELPER, remember, rewrite } = require('./rewrite');

/** QuickJS's complaints about `export` and `import` in a script. They need no second opinion. */
const MODULE_IN_SCRIPT = /^unsupported keyword: export|^import\.meta only valid/;

/**
 * What V8 may know and Acorn not, by the text before and after the place where Acorn stopped.
 * @type {{
 *   what: string, before: RegExp, after: RegExp, applies?: (complaint: string) => boolean
 * }[]}
 */
const UNKNOWN_TO_ACORN = [
  {
    what: 'an import phase',
    before: /\bimport\s+source\s+(from\s+)?$/,
    after: /^[\p{ID_Start}$_\\]/u,
    applies: () => host.has('v8_13_builtins'),
  },
  {
    what: '`new import()`',
    before: /\bnew\s+(import\s*)?$/,
    after: /^(import\s*)?\(.*\)\s*[.[]/,
    applies: () => host.has('v8_13_builtins'),
  },
  {
    what: 'an import assertion',
    before: /['"]\s*$/,
    after: /^assert\s*\{/,
    applies: () => !host.has('v8_12_builtins'), // Node 22 dropped them.
  },
  { what: 'this source with import attributes', before: /['"]\s*$/, after: /^with\s*\{/ },
  {
    what: 'an identifier from a recent version of Unicode',
    before: /$/,
    after: /^(?![\0-\x7f])[\p{ID_Continue}\p{Unassigned}]|^\\u(\{0*[1-3]?[\da-f]{4}\}|[^0{])/iu,
    applies: (complaint) => /^Unexpected character|^Invalid Unicode escape/.test(complaint),
  },
  {
    what: '`async` as the variable of a `for...of`',
    before: /\bfor\s*\(\s*(async\s+(of\s*)?)?$/,
    after: /^/,
    applies: () => !host.has('es2022_syntax'),
  },
];

/**
 * @param {string} source
 * @param {boolean} isModule
 * @returns {string | undefined} Acorn's complaint, if it has one.
 */
function secondOpinion(source, isModule) {
  const failure = remember(['parse', isModule, source], () => {
    try {
      require('./parser').parse(source, isModule);
      return null;
    } catch (/** @type {any} */ error) {
      if (error.pos === undefined) throw error;
      return { position: error.pos, message: error.message };
    }
  });
  if (!failure) return undefined;
  const { position, message } = failure;
  const head = source.slice(Math.max(0, position - 500), position);
  const tail = source.slice(position, position + 500);
  for (const { what, before, after, applies } of UNKNOWN_TO_ACORN) {
    if (after.test(tail) && before.test(head) && (applies?.(message) ?? true)) unmodelled(what);
  }
  return message;
}

/** @type {(source: string, isModule: boolean) => string} */
const repair = (source, isModule) => rewrite(`${source}\n// ${HELPER}`, isModule);

/** @type {(source: string, error: any) => boolean} */
function isModuleInScript(source, error) {
  const line = source.split('\n')[error.lineNumber - 1] ?? '';
  const imports = error.message === "expecting '('" && /(^|\{)\s*import\s*[\w{*'"]/.test(line);
  return imports || MODULE_IN_SCRIPT.test(error.message);
}

/**
 * @template T
 * @param {string} source
 * @param {string} name
 * @param {boolean} isModule
 * @param {(text: string, name: string) => T} compiler
 * @param {unknown} refusal QuickJS's error.
 * @returns {T}
 */
function retryFile(source, name, isModule, compiler, refusal) {
  if (!isModule && isModuleInScript(source, refusal)) throw refusal;
  if (secondOpinion(source, isModule) !== undefined) throw refusal;
  const text = repair(source, isModule);
  try {
    return compiler(text, name);
  } catch (/** @type {any} */ { lineNumber = 1, message }) {
    return host.undecided(
      `${name}:${lineNumber}: the oracle's engine refuses source that may be valid (${message})`,
    );
  }
}

/**
 * What is valid in eval() depends on the code around the call, which Acorn does not see.
 * @param {string} source
 * @returns {string} What QuickJS is to evaluate, or to refuse again.
 */
function retryEval(source) {
  const complaint = secondOpinion(source, false);
  if (complaint === undefined || /super|new\.target|Private field/.test(complaint))
    host.doubt("the oracle's engine refused source for eval() or Function() that may be valid");
  return complaint === undefined ? repair(source, false) : source;
}

module.exports = { retryEval, retryFile };
