'use strict';
// Questions about the graph of static imports.

const { remember } = require('../../engine/syntax/rewrite');

/** @typedef {import('../../engine/syntax/acorn').Node} Node */
/** @typedef {Map<string, { source: string, imports: string[] }>} Graph The modules, by name. */

/**
 * All that these modules import, directly or not.
 * @type {(modules: Graph, names: string[]) => Set<string>}
 */
function importedBy(modules, names) {
  const importsOf = (/** @type {string} */ name) => modules.get(name)?.imports ?? [];
  const reached = new Set(names.flatMap(importsOf));
  for (const name of reached) importsOf(name).forEach((other) => reached.add(other));
  return reached;
}

/** @type {(node: Node) => boolean} */
function awaitsOutsideFunctions(node) {
  if (node.type === 'AwaitExpression' || node.await || node.kind === 'await using') return true;
  return !node.params && require('../../engine/syntax/emit').childrenOf(node).some(awaitsOutsideFunctions);
}

/** @type {(modules: Graph, name: string) => boolean} */
function mayAwaitAtTopLevel(modules, name) {
  const source = modules.get(name)?.source ?? '';
  if (!source.includes('await')) return false;
  return remember(['top-level await', source], () => {
    try {
      return awaitsOutsideFunctions(require('../../engine/syntax/parser').parse(source, true));
    } catch {
      return true;
    }
  });
}

module.exports = { importedBy, mayAwaitAtTopLevel };
