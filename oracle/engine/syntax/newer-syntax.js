'use strict';
// The syntax that QuickJS has and older releases do not. engine_regexp.c has that of regular
// expressions.

/** @typedef {import('./acorn').Node} Node */

/** @param {Node} [name] */
const quotedName = (name) => name?.type === 'Literal' && 'es2022_syntax';

/** @param {Node} node */
const bigIntKey = ({ key, computed }) => !computed && 'bigint' in key && 'logical_assignment';

/** @type {Record<string, ((node: Node) => string | false) | undefined>} */
const switchFinders = {
  AssignmentExpression: ({ operator }) => /^(&&|\|\||\?\?)=/.test(operator) && 'logical_assignment',
  ChainExpression: () => 'modern_syntax',
  LogicalExpression: ({ operator }) => operator === '??' && 'modern_syntax',
  Literal: ({ raw }) => /^[\d.].*_/.test(raw) && 'numeric_separators',
  Property: bigIntKey,
  PropertyDefinition: (node) => bigIntKey(node) || 'class_fields',
  MethodDefinition: (node) =>
    node.key.type === 'PrivateIdentifier' ? 'private_methods' : bigIntKey(node),
  BinaryExpression: ({ left }) => left.type === 'PrivateIdentifier' && 'es2022_syntax',
  StaticBlock: () => 'es2022_syntax',
  ImportExpression: ({ hasComma }) => hasComma && 'es2022_syntax',
  ImportSpecifier: ({ imported }) => quotedName(imported),
  ExportSpecifier: ({ local, exported }) => quotedName(local) || quotedName(exported),
  ExportAllDeclaration: ({ exported }) => quotedName(exported),
};

/**
 * @param {Node} node
 * @returns {string | false | undefined} A switch that is on only in releases that parse the node.
 */
const switchFor = (node) => switchFinders[node.type]?.(node);

module.exports = { switchFor };
