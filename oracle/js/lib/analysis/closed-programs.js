'use strict';
// Two shortcuts of the search need to know something about every run of a program, and so read it
// from the syntax tree. They apply only to a *closed* program: one that keeps to a small language,
// in which console.log() is the only way to print, no other code is loaded, and no built-in can be
// replaced. Nothing is reached there but through the members that are listed below.

const { childrenOf } = require('../engine/emit');
const { parse } = require('../engine/parser');
const { hasFlags } = require('../internal/setup');

/** @typedef {import('../engine/acorn').Node} Node */

/** A longer source is hardly ever closed, and would be slow to parse. */
const LONGEST_SOURCE = 64 << 10;

const MEMBERS = new Set(
  `abs access all allSettled any catch ceil finally floor forEach from join length lstat map
  max min nextTick on once promises push race readFile readdir ref refresh reject resolve round
  setImmediate setTimeout stat then unref`.split(/\s+/),
);
const MODULE = /^(node:)?(fs|timers)(\/promises)?$/;
const GATEWAYS = /^(arguments|console|Date|eval|Function|require|__loopcheck.*)$/;
const REFUSED = /^(With|Export|Import(Expression|Namespace)|MetaProperty)/;

/** @type {(node: Node | undefined, pattern: RegExp) => boolean} */
const isString = (node, pattern) => typeof node?.value === 'string' && pattern.test(node.value);

/** @type {(node: Node, name: string) => boolean} */
const isMember = (node, name) =>
  node.type === 'MemberExpression' && !node.computed && node.property.name === name;

/** @type {(node: Node) => boolean} */
const isCallee = (node) => node.parent.type === 'CallExpression' && node.parent.callee === node;

/** @type {(node: Node) => boolean} */
const isLog = (node) => isMember(node, 'log') && node.object.name === 'console';

/** @type {(node: Node) => boolean} */
const isPrint = (node) => node.type === 'CallExpression' && isLog(node.callee);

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
    return (isLog(node) || (!node.computed && MEMBERS.has(node.property.name))) && !isTarget(node);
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

/** @type {(source: string, isModule: boolean) => Node | undefined} */
function tryParse(source, isModule) {
  try {
    return parse(source, isModule);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} source
 * @returns {Node[] | undefined} All its nodes, the root first, if it is closed. A flag can load
 *   code that this does not see.
 */
function nodesIfClosed(source) {
  if (source.length > LONGEST_SOURCE || hasFlags()) return undefined;
  const tree = tryParse(source, false) ?? tryParse(source, true);
  const nodes = tree && allNodes(tree);
  return nodes?.every(isInLanguage) ? nodes : undefined;
}

module.exports = { isCallee, isMember, isPrint, isString, nodesIfClosed };
