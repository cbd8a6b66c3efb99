'use strict';
// In sloppy code, a function that is declared in a block also becomes a variable of the function
// around it (ECMA-262, Annex B.3.3). The engines agree on that unless the name has a second use:
// another declaration in that block or one around it, an assignment in the block, a pattern among
// the parameters, or `arguments`. They also differ if the function is itself the branch of an `if`.

const { boundNames, childrenOf, some } = require('./emit');

/** @typedef {import('./acorn').Node} Node */

/** @param {Node} node */
const isHoisted = (node) => node.type === 'FunctionDeclaration' && !node.async && !node.generator;

/** @param {Node} node */
const isLexical = (node) => node.type.endsWith('Declaration') && node.kind !== 'var';

const WRITES = /^(AssignmentExpression|UpdateExpression|ForInStatement|ForOfStatement)$/;

/** @type {(target: Node, name: string) => boolean} */
const mentions = (target, name) =>
  some(target, (part) => part.name === name, ({ type }) => type === 'MemberExpression');

/** @type {(block: Node, name: string) => boolean} */
const assigns = (block, name) =>
  some(block, (node) => WRITES.test(node.type) && mentions(node.left ?? node.argument, name));

/** @type {(node: Node) => Node} */
const withoutLabels = (node) =>
  node.type === 'LabeledStatement' ? withoutLabels(node.body) : node;

/**
 * The statements of the block that a node opens.
 * @type {(node: Node, parent: Node) => Node[]}
 */
function statementsOf(node, parent) {
  if (node.type === 'SwitchStatement')
    return node.cases.flatMap((/** @type {Node} */ clause) => clause.consequent);
  return node.type === 'BlockStatement' && !parent.params ? node.body : [];
}

/**
 * @param {Node} node
 * @param {Node} parent
 * @param {string[]} outer What the blocks around the node declare, within its function.
 * @returns {boolean}
 */
function reusesName(node, parent, outer) {
  const children = childrenOf(node);
  const isStrict = children.some(({ directive }) => directive === 'use strict');
  if (isStrict || node.type === 'ClassBody') return false;
  if (parent.type === 'IfStatement' && isHoisted(node)) return true;
  const declarations = statementsOf(node, parent).map(withoutLabels).filter(isLexical);
  const names = [...outer, ...declarations.flatMap(boundNames)];
  const isReused = (/** @type {Node} */ { id: { name } }) =>
    name === 'arguments' || names.indexOf(name) !== names.lastIndexOf(name) || assigns(node, name);
  if (declarations.filter(isHoisted).some(isReused)) return true;
  const patterns = node.params?.filter((/** @type {Node} */ { type }) => type !== 'Identifier');
  const inner = patterns?.flatMap(boundNames) ?? names;
  return children.some((child) => reusesName(child, node, inner));
}

module.exports = { reusesName };
