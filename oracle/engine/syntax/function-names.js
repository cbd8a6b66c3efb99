'use strict';
// The name of a function expression is a constant within it. QuickJS forgets that in an inner
// function that has a direct eval(), and the body of an async generator is rewritten into one.

const { assigns, childrenOf } = require('./emit');
const { parse } = require('./parser');
const { dispute, remember } = require('./rewrite');

/** @typedef {import('./acorn').Node} Node */

const WHAT = "code in or beside an eval() that assigns to a function's name";

/**
 * The names of the function expressions that have an eval() in them.
 * @type {Set<string>}
 */
const exposed = new Set();

/**
 * @param {Node} node
 * @param {Node[]} found Gains the named function expressions that mention `eval`.
 * @returns {boolean} Whether the node does.
 */
function findExposed(node, found) {
  const inner = childrenOf(node).map((child) => findExposed(child, found));
  const mentionsEval = node.name === 'eval' || inner.includes(true);
  if (mentionsEval && node.type === 'FunctionExpression' && node.id) found.push(node);
  return mentionsEval;
}

/** @type {(source: string, isModule: boolean) => { names: string[], isAssigned: boolean }} */
function examine(source, isModule) {
  /** @type {Node[]} */
  const found = [];
  try {
    findExposed(parse(source, isModule), found);
  } catch {
    // refused.js decides what becomes of a source that does not parse.
  }
  const isAssigned = found.some((node) => assigns(node, node.id.name));
  return { names: found.map(({ id }) => id.name), isAssigned };
}

/** @type {(source: string, isModule: boolean) => void} */
function checkSource(source, isModule) {
  const key = ['function names', isModule, source];
  const { names, isAssigned } = remember(key, () => examine(source, isModule));
  for (const name of names) exposed.add(name);
  if (isAssigned) dispute(WHAT);
}

/** @param {string} text What eval() was given. */
function checkEvaluated(text) {
  const names = [...exposed].filter((name) => text.includes(name) || text.includes('\\u'));
  const isAssigned = () => {
    try {
      const tree = parse(text, false);
      return names.some((name) => assigns(tree, name));
    } catch {
      // It uses `super` or the like, which is legal only where the eval() stands.
      return true;
    }
  };
  if (names.length > 0 && remember(['assigns', names, text], isAssigned)) dispute(WHAT);
}

module.exports = { checkEvaluated, checkSource };
