'use strict';
// A closed program is *stateless* if nothing but its script changes a variable or a list. What one
// of its timers prints then does not depend on when it runs. See search/fixed_prints.h.

const { remember } = require('../engine/rewrite');
const host = require('../internal/host');
const { readSource } = require('../internal/modules/source');
const { Effect } = require('../internal/steps');
const { isMember, nodesIfClosed } = require('./closed-programs');

/** @typedef {import('../engine/acorn').Node} Node */

/** @type {(node: Node | undefined) => boolean} Whether it may run after the script has ended. */
const isDeferred = (node) =>
  node !== undefined && (/Function|Class/.test(node.type) || isDeferred(node.parent));

/** @type {(node: Node) => boolean} */
function keepsState(node) {
  if (/^(Await|Yield)/.test(node.type) || node.await || node.generator || isMember(node, 'push'))
    return true;
  const assignsInLoop = /^For(In|Of)/.test(node.type) && node.left.type !== 'VariableDeclaration';
  return (assignsInLoop || /^(AssignmentE|Update)/.test(node.type)) && isDeferred(node);
}

/** Tells the search if the program is stateless. */
function reportIfStateless() {
  const isStateless = remember(['stateless'], () => {
    const nodes = nodesIfClosed(readSource(host.entry(), (problem) => host.undecided(problem)));
    return nodes !== undefined && !nodes.some(keepsState);
  });
  if (isStateless) host.effect(Effect.STATELESS, 0, 0);
}

module.exports = { reportIfStateless };
