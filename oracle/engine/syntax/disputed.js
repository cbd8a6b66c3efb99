'use strict';
// Finds in a syntax tree the rare constructs in which V8 or QuickJS departs from the standard.

const { reusesName } = require('./block-functions');
const { isFunction, some } = require('./emit');
const { parse, withoutParentheses } = require('./parser');

/** @typedef {import('./acorn').Node} Node */

/** @param {Node} node */
const isEval = ({ type, callee }) =>
  type === 'CallExpression' && withoutParentheses(callee).name === 'eval';

/** @type {Record<string, (node: Node) => unknown>} Each may be anywhere in a source. */
const CONSTRUCTS = {
  // V8 looks a name up again when it assigns to it, and asks the object fewer questions.
  'a `with` statement': ({ type }) => type === 'WithStatement',
  // V8 takes it for an indirect eval.
  'eval() with a spread': (node) => isEval(node) && node.arguments.at(-1)?.type === 'SpreadElement',
  // V8 evaluates the key before it checks `this`.
  'deleting from `super`': ({ operator, argument }) =>
    operator === 'delete' && withoutParentheses(argument).object?.type === 'Super',
  // The name is a constant within the function, which QuickJS forgets around a direct eval().
  'an eval() within a named function expression': (node) =>
    node.type === 'FunctionExpression' && node.id && some(node, isEval),
};

/**
 * @param {Node} tree Of what eval() was given, or of what QuickJS builds for Function().
 * @param {string} source
 */
function disputeInEvaluated(tree, source) {
  // They differ on which names may be declared, and on when one begins to shadow another.
  if (some(tree, ({ kind, type }) => kind === 'var' || type === 'FunctionDeclaration', isFunction))
    return 'what eval() declares';
  // QuickJS keeps the value of a `try` block that threw, if the `catch` gives none.
  if (some(tree, ({ type }) => type === 'TryStatement', isFunction))
    return 'the value of an eval() with a `try`';
  if (!/^\((async )?function\*? anonymous\(/.test(source)) return undefined;
  // V8 parses the parameters and the body apart, so that neither can close what the other opens.
  const made = tree.body[0].expression.expression;
  if (made?.body?.start !== source.indexOf('\n) {\n') + 3 || made.end !== source.length - 1)
    return 'where the body of a Function() ends';
  // QuickJS binds that name within the function, and V8 does not.
  const isNamed = some(made, (node) => node.name === 'anonymous' && node !== made.id);
  return isNamed ? 'the name `anonymous`' : undefined;
}

/**
 * @param {string} source One that QuickJS has compiled.
 * @param {'script' | 'module' | 'eval'} kind
 * @returns {string | undefined} The first construct.
 */
function findDispute(source, kind) {
  let tree;
  try {
    tree = parse(source, kind === 'module');
  } catch {
    return 'source that may hold rare syntax, and that Acorn cannot parse';
  }
  if (kind !== 'module' && reusesName(tree, tree, []))
    return 'a function in a block whose name has another use';
  const constructs = Object.entries(CONSTRUCTS);
  let found = kind === 'eval' ? disputeInEvaluated(tree, source) : undefined;
  some(tree, (node) => (found ??= constructs.find((each) => each[1](node))?.[0]));
  return found;
}

module.exports = { findDispute };
