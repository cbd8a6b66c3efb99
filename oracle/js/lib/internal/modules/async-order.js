'use strict';
// Modules that wait for the same top-level await resume in the order in which they began to wait.
// Older releases of V8 number them from the start again once the latest one has finished, so a
// module that is imported after that can overtake one that is still waiting.

const { remember } = require('../../engine/rewrite');
const host = require('../host');

/** @typedef {import('../../engine/acorn').Node} Node */
/** @typedef {Map<string, import('./export-cycles').Links>} Graph */

/** @type {(modules: Graph, names: string[]) => Set<string>} */
function importedBy(modules, names) {
  const importsOf = (/** @type {string} */ name) => modules.get(name)?.imports ?? [];
  const reached = new Set(names.flatMap(importsOf));
  for (const name of reached) importsOf(name).forEach((other) => reached.add(other));
  return reached;
}

/** @type {(node: Node) => boolean} */
function awaitsOutsideFunctions(node) {
  if (node.type === 'AwaitExpression' || node.await || node.kind === 'await using') return true;
  return !node.params && require('../../engine/emit').childrenOf(node).some(awaitsOutsideFunctions);
}

/** @param {string} source */
function mayAwaitAtTopLevel(source) {
  if (!source.includes('await')) return false;
  return remember(['top-level await', source], () => {
    try {
      return awaitsOutsideFunctions(require('../../engine/parser').parse(source, true));
    } catch {
      return true;
    }
  });
}

/**
 * @param {Graph} modules
 * @param {string} name Of the module that is about to be evaluated.
 * @param {Map<string, Promise<void>>} earlier The evaluations so far, by name.
 */
function doubtOvertaking(modules, name, earlier) {
  const isPending = (/** @type {Promise<void>} */ done) =>
    host.promiseState(done)?.[0] === 'pending';
  const pending = [...earlier].filter(([, done]) => isPending(done)).map(([root]) => root);
  if (pending.length === earlier.size) return;
  const awaited = new Set([...pending, ...importedBy(modules, pending)]);
  const isShared = (/** @type {string} */ other) =>
    awaited.has(other) && mayAwaitAtTopLevel(modules.get(other)?.source ?? '');
  if ([...importedBy(modules, [name])].some(isShared))
    host.doubt('on this release, imports that share a top-level await are not modelled');
}

module.exports = { doubtOvertaking };
