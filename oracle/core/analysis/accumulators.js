'use strict';
// Finds a program's accumulators: top-level variables that it only adds to and prints, such as
// `order` in `order.push(n)` and `console.log(order.join())`. See search/accumulators.h.

const { childrenOf } = require('../../engine/syntax/emit');
const { isCallee, isPrint, isString } = require('./closed-programs');
const { isMember } = require('./syntax');

/** @typedef {import('../../engine/syntax/acorn').Node} Node */
/** @typedef {'list' | 'counter' | 'text'} Kind */

/**
 * @typedef {object} Accumulator
 * @property {string} name
 * @property {Kind} kind
 * @property {Node[]} updates
 * @property {string} separator With which a list is joined.
 * @property {boolean} isInEveryPrint
 */

/** Text that console.log() prints as it is, also as its first argument. */
const VERBATIM = /^[\n -$&-~]*$/;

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
 * @returns {{ update?: Node, print?: Node, separator?: string } | undefined} Nothing, if by this
 *   use the program could learn more than a list's length.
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

/** @type {(node: Node | undefined) => boolean} Whether other callbacks can run within it. */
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

/** @type {(nodes: Node[]) => Accumulator[]} Those of a closed program. */
function findAccumulators(nodes) {
  if (nodes.some((node) => isMember(node, 'log') && !isCallee(node))) return [];
  return nodes[0].body
    .filter((/** @type {Node} */ { kind }) => /let|const/.test(kind))
    .flatMap((/** @type {Node} */ each) => each.declarations)
    .flatMap((/** @type {Node} */ declarator) => examine(declarator, nodes));
}

module.exports = { VERBATIM, findAccumulators };
