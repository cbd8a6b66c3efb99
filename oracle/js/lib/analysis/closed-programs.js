'use strict';
// Accumulators are followed only in a *closed* program: one that keeps to a small language, in
// which console.log() is the only way to print, no other code is loaded, and no built-in can be
// replaced. Nothing is reached there but through the members that are listed below.

const { isMember, nodesOf } = require('./syntax');

/** @typedef {import('../engine/acorn').Node} Node */

const MEMBERS = new Set(
  `abs access all allSettled any catch ceil finally floor forEach from join length lstat map
  max min nextTick on once promises push race readFile readdir ref refresh reject resolve round
  setImmediate setTimeout stat then unref`.split(/\s+/),
);
const MODULE = /^(node:)?(fs|timers)(\/promises)?$/;
const GATEWAYS = /^(arguments|console|Date|eval|Function|require|__loopcheck.*)$/;
/** The fields of a class can land on any object, even the global one. */
const REFUSED = /^(Class|With|Export|Import(Expression|Namespace)|MetaProperty)/;

/** @type {(node: Node | undefined, pattern: RegExp) => boolean} */
const isString = (node, pattern) => typeof node?.value === 'string' && pattern.test(node.value);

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

/** @type {(source: string) => Node[] | undefined} */
function nodesIfClosed(source) {
  const nodes = nodesOf(source);
  return nodes?.every(isInLanguage) ? nodes : undefined;
}

module.exports = { isCallee, isPrint, isString, nodesIfClosed };
