'use strict';
// Rare constructs in which V8 departs from the standard, or QuickJS does. A program that holds one
// runs as QuickJS has it, and none of its outputs is forbidden.

/** @typedef {import('./acorn').Node} Node */

/** @type {Record<string, ((node: Node, source: string) => string | false) | undefined>} */
const finders = {
  // V8 looks a name up again when it assigns to it, and asks the object fewer questions.
  WithStatement: () => 'a `with` statement',
  // V8 takes it for an indirect eval.
  CallExpression: ({ callee, arguments: list }) =>
    callee.name === 'eval' && list.at(-1)?.type === 'SpreadElement' && 'eval() with a spread',
  // V8 evaluates the key before it checks `this`.
  UnaryExpression: ({ operator, argument }) =>
    operator === 'delete' && argument.object?.type === 'Super' && 'deleting from `super`',
  FunctionDeclaration: changesOwnPrototype,
  FunctionExpression: changesOwnPrototype,
};

/**
 * V8 makes a generator's object before it evaluates the parameters.
 * @type {(node: Node, source: string) => string | false}
 */
function changesOwnPrototype({ generator, start, body }, source) {
  const assigns = generator && /\.prototype\s*=[^=]/.test(source.slice(start, body.start));
  return assigns && 'a generator whose parameters set a prototype';
}

/** @type {(node: Node, source: string) => string | false | undefined} */
const disputeAbout = (node, source) => finders[node.type]?.(node, source);

module.exports = { disputeAbout };
