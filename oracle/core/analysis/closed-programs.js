'use strict';
// Accumulators are followed only in a *closed* program: one that keeps to a small language, in
// which console.log() is the only way to print, no other code is loaded, and no built-in can be
// replaced. Nothing is reached there but through the globals and members that are listed below.

const { isMember, nodesOf } = require('./syntax');

/** @typedef {import('../../engine/syntax/acorn').Node} Node */

const MEMBERS = new Set(
  `abs access all allSettled any catch ceil finally floor forEach from join length lstat map
  max min nextTick on once promises push race readFile readdir ref refresh reject resolve round
  setImmediate setTimeout stat then unref`.split(/\s+/),
);
const GLOBALS = new Set(
  `Array Error Infinity Math NaN Number Promise String clearImmediate clearInterval clearTimeout
  process queueMicrotask setImmediate setInterval setTimeout undefined`.split(/\s+/),
);
const MODULE = /^(node:)?(fs|timers)(\/promises)?$/;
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

/** @type {(node: Node) => boolean} Whether its value may be written, other than by declaring it. */
function isTarget(node) {
  const { parent } = node;
  const isWrapped = /Pattern|^(Chain|Parenthesized|Rest)/.test(parent.type);
  if (isWrapped || parent.parent?.type === 'ObjectPattern') return isTarget(parent);
  return (
    parent.type === 'UpdateExpression' ||
    parent.operator === 'delete' ||
    (parent.left === node && /^(Assignment|For)/.test(parent.type))
  );
}

/** @type {(node: Node) => boolean} Any scope may reach the global of an identifier's name. */
function isAdmitted(node) {
  const { name, parent } = node;
  if (name === 'console') return parent.object === node && isMember(parent, 'log');
  if (name === 'require') return isCallee(node) && isString(parent.arguments[0], MODULE);
  if (/^(arguments|__loopcheck.*)$/.test(name)) return false;
  if (parent.property === node || !(name in globalThis)) return true;
  return GLOBALS.has(name) && !isTarget(node);
}

/** @type {(node: Node) => boolean} */
function isInLanguage(node) {
  const { type, parent } = node;
  if (type === 'MemberExpression')
    return (isLog(node) || (!node.computed && MEMBERS.has(node.property.name))) && !isTarget(node);
  if (type === 'Property' && parent.type === 'ObjectPattern')
    return !node.computed && MEMBERS.has(node.key.name);
  if (node.operator === 'in') return false; // It could find a global that a rewriting has added.
  if (type === 'ImportDeclaration') return isString(node.source, MODULE);
  if (type === 'ImportSpecifier') return MEMBERS.has(node.imported.name);
  return type === 'Identifier' ? isAdmitted(node) : !REFUSED.test(type);
}

/** @type {(source: string) => Node[] | undefined} */
function nodesIfClosed(source) {
  const nodes = nodesOf(source);
  return nodes?.every(isInLanguage) ? nodes : undefined;
}

module.exports = { isCallee, isPrint, isString, nodesIfClosed };
