'use strict';
// Walks a syntax tree and writes it out again. Text that no emitter changes is copied as it is.

const host = require('../host');
const intrinsics = require('../intrinsics');
const { HELPER: H, ownKeys } = require('../natives');
const { switchFor } = require('./newer-syntax');

/** @typedef {import('./acorn').Node} Node */
/** @typedef {(node: Node, scope: Scope) => string} Emitter */

/**
 * @typedef {object} Scope
 * @property {string} source
 * @property {Record<string, Emitter | undefined>} emitters By the type of node.
 * @property {boolean} driven Directly inside an async generator, where `await` is a `yield`.
 * @property {{ usesSuper: boolean }} home Shared with the arrow functions inside.
 * @property {Set<string>} vars The names that `var` declares in this function.
 * @property {Map<string, string>} labels From each label to the last one on the same statement.
 * @property {Set<string>} switches Those that a release needs in order to parse the source.
 */

/**
 * In source order. A shorthand property has two that start together: the longer is first.
 * @param {Node} node
 * @returns {Node[]}
 */
function childrenOf(node) {
  /** @type {Node[]} */
  const children = [];
  const keys = ownKeys(node);
  for (let i = 0; i < keys.length; i++) {
    const field = node[/** @type {string} */ (keys[i])];
    if (typeof field !== 'object' || field === null) continue;
    if (field.type) children.push(field);
    else for (let j = 0; j < field.length; j++) if (field[j]?.type) children.push(field[j]);
  }
  // Most are in order already, and a sort would cost more than all the above.
  for (let i = 1; i < children.length; i++)
    if (children[i].start <= children[i - 1].start)
      return intrinsics.sort.call(children, (a, b) => a.start - b.start || b.end - a.end);
  return children;
}

/**
 * The names that a declaration or a pattern binds.
 * @type {(node: Node | null) => string[]}
 */
function boundNames(node) {
  if (node === null) return [];
  if (node.type === 'Identifier') return [node.name];
  const list = node.declarations ?? node.properties ?? node.elements;
  if (list) return list.flatMap(boundNames);
  return boundNames(node.id ?? node.value ?? node.left ?? node.argument);
}

/**
 * Whether a node, or any within it, passes a test.
 * @param {Node} node
 * @param {(node: Node) => unknown} test
 * @param {(node: Node) => unknown} [isClosed] Picks those that are not looked into.
 * @returns {boolean}
 */
const some = (node, test, isClosed) =>
  Boolean(test(node)) ||
  (!isClosed?.(node) && childrenOf(node).some((child) => some(child, test, isClosed)));

/** @param {Node} node */
const isFunction = (node) => node.params !== undefined;

/**
 * The text of a node from `start` to `end`, with its children rewritten.
 * @type {(node: Node, scope: Scope, start?: number, end?: number) => string}
 */
function inside(node, scope, start = node.start, end = node.end) {
  let text = '';
  for (const child of childrenOf(node)) {
    if (child.start < start || child.end > end) continue;
    text += scope.source.slice(start, child.start) + emit(child, scope);
    start = child.end;
  }
  return text + scope.source.slice(start, end);
}

/** @param {string} what */
const refusal = (what) => `${H}.unmodelled(${JSON.stringify(what)})`;

/** Marks a function's text as rewritten where no call of the helper does. */
const MARK = `/* ${H} */`;

/** @param {string} text */
const lineBreaksOf = (text) => text.replace(/[^\n]/g, '');

/**
 * It never begins with a bracket, which would continue a line that lacks a semicolon.
 * @type {(operand: string, scope: Scope) => string}
 */
function awaiting(operand, scope) {
  if (scope.driven) return `${H}.same(yield ${H}.pause(${operand}))`;
  return host.has('await_takes_one_job') ? `await ${operand}` : `await ${H}.wrap(${operand})`;
}

/** @type {(node: Node, scope: Scope) => string} */
function emit(node, scope) {
  const needed = switchFor(node);
  if (needed) scope.switches.add(needed);
  return (scope.emitters[node.type] ?? inside)(node, scope);
}

module.exports = {
  MARK,
  awaiting,
  boundNames,
  childrenOf,
  emit,
  inside,
  isFunction,
  lineBreaksOf,
  refusal,
  some,
};
