'use strict';
// A program is *stateless* if nothing can change once its script has ended. What one of its timers
// prints then does not depend on when it runs. See search/fixed_prints.h.
//
// Nearly any object can keep state, such as a promise, an iterator or an emitter. So this admits
// only a language in which there is none to be had: primitives, arrays that cannot change, plain
// functions, and the few built-ins below. A timer shows nothing without the engine noticing.

const host = require('../../engine/host');
const { readSource } = require('../modules/source');
const { Effect } = require('../steps');
const { isMember, nodesOf } = require('./syntax');

/** @typedef {import('../../engine/syntax/acorn').Node} Node */

const INERT = new Set(
  `Program VariableDeclaration VariableDeclarator BlockStatement EmptyStatement ExpressionStatement
  ForStatement IfStatement ReturnStatement WhileStatement ArrayExpression BinaryExpression
  CallExpression ConditionalExpression LogicalExpression ParenthesizedExpression TemplateElement
  TemplateLiteral`.split(/\s+/),
);
const MEMBERS = ['abs', 'ceil', 'floor', 'forEach', 'length', 'log', 'max', 'min', 'round'];
const GLOBALS = /^(console|Math|setTimeout|undefined)$/;
const OF_THE_MODULE = /^(arguments|exports|module|require|__loopcheck.*)$/;

/** @type {(node: Node | undefined) => boolean} Whether it may run after the script has ended. */
const isDeferred = (node) =>
  node !== undefined && (/Function/.test(node.type) || isDeferred(node.parent));

/** @type {(node: Node) => boolean} Any scope may reach the global of this name. */
const isForeign = ({ name }) =>
  OF_THE_MODULE.test(name) || (name in globalThis && !GLOBALS.test(name));

/** @type {(node: Node) => boolean} */
function isInLanguage(node) {
  switch (node.type) {
    case 'Identifier':
      return node.parent.property === node || !isForeign(node);
    case 'Literal':
      return !node.regex;
    case 'MemberExpression':
      return MEMBERS.some((name) => isMember(node, name));
    case 'UnaryExpression':
      return node.operator !== 'delete';
    case 'AssignmentExpression':
    case 'UpdateExpression':
      return (node.left ?? node.argument).type === 'Identifier' && !isDeferred(node);
    case 'ForOfStatement':
      return node.left.type === 'VariableDeclaration' && !node.await;
    case 'ArrowFunctionExpression':
    case 'FunctionDeclaration':
    case 'FunctionExpression':
      return !node.async && !node.generator;
    default:
      return INERT.has(node.type);
  }
}

/** Tells the search if the program is stateless. */
function reportIfStateless() {
  const nodes = nodesOf(readSource(host.entry(), (problem) => host.undecided(problem)));
  if (nodes?.every(isInLanguage)) host.effect(Effect.STATELESS, 0, 0);
}

module.exports = { reportIfStateless };
