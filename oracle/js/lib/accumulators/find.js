'use strict';
// Finds a program's accumulators: top-level variables that it only adds to and prints, such as
// `order` in `order.push(n)` and `console.log(order.join())`. See search/accumulators.h.
//
// That must hold in every run, so it is read from the syntax tree. The analysis gives up unless the
// program keeps to a small language, in which console.log() is the only way to print and no built-in
// can be replaced. Nothing is reached there but through the members that are listed below.

const { childrenOf } = require('../engine/emit');

/** @typedef {import('../engine/acorn').Node} Node */
/** @typedef {'list' | 'counter' | 'text'} Kind */

/**
 * @typedef {object} Accumulator
 * @property {string} name
 * @property {Kind} kind
 * @property {Node[]} updates
 * @property {string} separator With which a list is joined.
 * @property {boolean} isInEveryPrint
 */

const MEMBERS = new Set(
  `abs access all allSettled any catch ceil exitCode finally floor forEach from join length lstat map
  max min nextTick on once promises push race readFile readdir ref refresh reject resolve round
  setImmediate setTimeout stat then unref`.split(/\s+/),
);
const MODULE = /^(node:)?(fs|timers)(\/promises)?$/;
const GATEWAYS = /^(arguments|console|eval|Function|require|__loopcheck.*)$/;
const REFUSED = /^(With|Export|Import(Expression|Namespace)|MetaProperty)/;

/** Text that console.log() prints as it is, also as its first argument. */
const VERBATIM = /^[\n -$&-~]*$/;

/** @type {(node: Node | undefined, pattern: RegExp) => boolean} */
const isString = (node, pattern) => typeof node?.value === 'string' && pattern.test(node.value);

/** @type {(node: Node, name: string) => boolean} */
const isMember = (node, name) =>
  node.type === 'MemberExpression' && !node.computed && node.property.name === name;

/** @type {(node: Node) => boolean} */
const isCallee = (node) => node.parent.type === 'CallExpression' && node.parent.callee === node;

/** @type {(node: Node) => boolean} */
const isPrint = (node) =>
  node.type === 'CallExpression' &&
  isMember(node.callee, 'log') &&
  node.callee.object.name === 'console';

/** @type {(node: Node) => boolean} Whether its value may be written. */
function isTarget(node) {
  const { parent } = node;
  if (parent.type === 'ParenthesizedExpression') return isTarget(parent);
  return (
    /Pattern|^(Update|Rest)/.test(parent.type) ||
    parent.operator === 'delete' ||
    parent.parent?.type === 'ObjectPattern' ||
    (parent.left === node && /^(Assignment|For)/.test(parent.type))
  );
}

/** @type {(node: Node) => boolean} */
function isInLanguage(node) {
  const { type, parent } = node;
  if (type === 'MemberExpression')
    return isCallee(node) && isPrint(parent)
      ? true
      : !node.computed && MEMBERS.has(node.property.name) && !isTarget(node);
  if (type === 'Property' && parent.type === 'ObjectPattern')
    return !node.computed && MEMBERS.has(node.key.name);
  if (type === 'ImportDeclaration') return isString(node.source, MODULE);
  if (type === 'ImportSpecifier') return MEMBERS.has(node.imported.name);
  if (type !== 'Identifier' || !GATEWAYS.test(node.name)) return !REFUSED.test(type);
  if (node.name === 'console') return parent.object === node && isMember(parent, 'log');
  return node.name === 'require' && isCallee(node) && isString(parent.arguments[0], MODULE);
}

/** @type {(tree: Node) => Node[]} Each inherits a `parent`, which childrenOf() does not see. */
function allNodes(tree) {
  const nodes = [tree];
  for (const node of nodes)
    for (const child of childrenOf(node))
      nodes.push(Object.setPrototypeOf(child, { parent: node }));
  return nodes;
}

/**
 * @param {Node} node An expression whose value is a string or a number.
 * @returns {Node | undefined} The call of console.log() that prints that as it is.
 */
function printOf(node) {
  const { parent } = node;
  const isTemplate = parent.type === 'TemplateLiteral';
  if (isTemplate && parent.parent.type !== 'TaggedTemplateExpression') return printOf(parent);
  if (parent.operator === '+' && parent.right === node && isString(parent.left, VERBATIM))
    return printOf(parent);
  if (!isPrint(parent)) return undefined;
  const [first] = parent.arguments;
  return parent.arguments.length === 1 || isString(first, VERBATIM) ? parent : undefined;
}

/** @type {(value: Node | null) => Kind | undefined} */
function kindOf(value) {
  if (value?.type === 'ArrayExpression' && value.elements.length === 0) return 'list';
  if (value?.value === '') return 'text';
  return value?.value === 0 || value?.value === 1 ? 'counter' : undefined;
}

/**
 * @param {Node} use An identifier.
 * @param {Kind} kind
 * @returns {{ update?: Node, print?: Node, separator?: string } | undefined} Nothing, if by this use
 *   the program could learn more than a list's length.
 */
function classify(use, kind) {
  const { parent } = use;
  if (kind !== 'list') {
    const adds = kind === 'counter' ? parent.operator === '++' : parent.operator === '+=';
    if (adds && parent.right !== use && parent.parent.type === 'ExpressionStatement')
      return { update: parent };
    const print = printOf(use);
    return print && { print };
  }
  if (parent.object !== use) return undefined;
  if (isMember(parent, 'length')) return {};
  if (!isCallee(parent)) return undefined;
  const call = parent.parent;
  if (isMember(parent, 'push')) return { update: call };
  const [separator = { value: ',' }, extra] = call.arguments;
  const print = isMember(parent, 'join') && isString(separator, VERBATIM) && printOf(call);
  return print && !extra ? { print, separator: separator.value } : undefined;
}

/** @type {(node: Node | undefined) => boolean} Whether other callbacks can run in the middle of it. */
const canPause = (node) =>
  node !== undefined && (/^(Await|Yield)/.test(node.type) || childrenOf(node).some(canPause));

/**
 * @param {Node} declarator
 * @param {Node[]} nodes
 * @returns {Accumulator[]} None or one. Any other variable of the same name rules it out.
 */
function examine({ id, init }, nodes) {
  const kind = kindOf(init);
  if (!kind || id.type !== 'Identifier') return [];
  const uses = nodes
    .filter((node) => node.name === id.name && node !== id && node.parent.property !== node)
    .map((use) => classify(use, kind));
  const separators = new Set(uses.flatMap((use) => use?.separator ?? []));
  if (uses.includes(undefined) || separators.size > 1) return [];
  if (uses.some((use) => canPause(use?.update ?? use?.print))) return [];
  const isInEveryPrint = nodes.every(
    (node) => !isPrint(node) || uses.some((use) => use?.print === node),
  );
  const updates = uses.flatMap((use) => use?.update ?? []);
  const [separator = ','] = separators;
  return updates.length > 0 ? [{ name: id.name, kind, updates, separator, isInEveryPrint }] : [];
}

/** @type {(tree: Node) => Accumulator[]} */
function findAccumulators(tree) {
  const nodes = allNodes(tree);
  if (!nodes.every(isInLanguage)) return [];
  const declarations = tree.body.filter((/** @type {Node} */ { kind }) => /let|const/.test(kind));
  return declarations
    .flatMap((/** @type {Node} */ each) => each.declarations)
    .flatMap((/** @type {Node} */ declarator) => examine(declarator, nodes));
}

module.exports = { VERBATIM, findAccumulators };
