'use strict';
// Rewrites `using` and `await using` into `const`, inside a `try` statement that calls disposal.js.

const { HELPER: H } = require('../natives');
const { awaiting, emit, inside, lineBreaksOf } = require('./emit');

/** @typedef {import('./acorn').Node} Node */
/** @typedef {import('./emit').Scope} Scope */

const RESOURCES = `${H}_resources`;

/** @type {(node: Node | null | undefined) => boolean} */
const isUsing = (node) => node?.type === 'VariableDeclaration' && node.kind.endsWith('using');

/**
 * @param {string} text Of statements.
 * @param {Node[]} nodes Among which are the `using` declarations whose scope ends with the text.
 * @param {Scope} scope
 */
function thenDispose(text, nodes, scope) {
  const kinds = nodes.filter(isUsing).map(({ kind }) => kind);
  if (kinds.length === 0) return text;
  const noteFailure = `catch (error) { ${RESOURCES}.fail(error); }`;
  const wait = kinds.includes('await using') ? awaiting(`${RESOURCES}.pending`, scope) : '';
  return [
    `;const ${RESOURCES} = ${H}.resources(); try { ${text} } ${noteFailure}`,
    `finally { while (${RESOURCES}.proceed()) try { ${wait}; } ${noteFailure} }`,
  ].join(' ');
}

/**
 * @param {Node} declaration
 * @param {Scope} scope
 * @param {string} [item] The value, in the head of a `for...of`.
 */
function emitUsing(declaration, scope, item) {
  const { declarations, kind, start } = declaration;
  let text = 'const ';
  let end = start;
  for (const declarator of declarations) {
    const breaks = lineBreaksOf(scope.source.slice(end, declarator.start));
    const binding = `${emit(declarator, scope)}${item ? ` = ${item}` : ''}`;
    const addition = `{} = ${RESOURCES}.add(${declarator.id.name}, ${kind !== 'using'})`;
    text += `${end === start ? '' : ','}${breaks}${binding}, ${addition}`;
    end = declarator.end;
  }
  return text + scope.source.slice(end, declaration.end);
}

/**
 * @param {Node} block
 * @param {Scope} scope
 * @returns {[string, string]} Its text to the end of the directives, and from there up to the `}`.
 */
function splitBlock(block, scope) {
  /** @type {Node[]} */
  const list = block.body;
  const directives = list.filter((statement) => statement.directive);
  const split = directives.pop()?.end ?? list[0]?.start ?? block.end - 1;
  const statements = thenDispose(inside(block, scope, split, block.end - 1), list, scope);
  return [scope.source.slice(block.start, split), statements];
}

/** @type {(node: Node, scope: Scope) => string} */
const emitBlock = (node, scope) => `${splitBlock(node, scope).join('')}}`;

module.exports = { emitBlock, emitUsing, isUsing, splitBlock, thenDispose };
