'use strict';
// The syntax tree of the program, for the shortcuts of the search that need to know something about
// every one of its runs.

const { childrenOf } = require('../../engine/syntax/emit');
const { parse } = require('../../engine/syntax/parser');
const { hasFlags } = require('../../engine/setup');

/** @typedef {import('../../engine/syntax/acorn').Node} Node */

/** A longer source is hardly ever simple enough for a shortcut, and would be slow to parse. */
const LONGEST_SOURCE = 64 << 10;

/** @type {(node: Node, name: string) => boolean} */
const isMember = (node, name) =>
  node.type === 'MemberExpression' && !node.computed && node.property.name === name;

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
 * @returns {Node[] | undefined} All its nodes, the root first. Each inherits a `parent`, which
 *   childrenOf() does not see. There are none under a flag, which can load other code, nor
 *   for a source that would have another tree as a module than as a script.
 */
function nodesOf(source) {
  if (source.length > LONGEST_SOURCE || hasFlags() || source.includes('<!--')) return undefined;
  const tree = tryParse(source, false) ?? tryParse(source, true);
  if (!tree) return undefined;
  const nodes = [tree];
  for (const node of nodes)
    for (const child of childrenOf(node))
      nodes.push(Object.setPrototypeOf(child, { parent: node }));
  return nodes.some((node) => node.name === 'await') ? undefined : nodes;
}

module.exports = { isMember, nodesOf };
