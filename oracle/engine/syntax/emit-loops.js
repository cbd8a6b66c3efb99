'use strict';
// Rewrites loops and their labels. `for await` becomes a `while` loop that closes its iterator when
// and as V8 does.

const host = require('../host');
const { HELPER: H } = require('../natives');
const { unmodelled } = require('../unmodelled');
const { MARK, awaiting, boundNames, emit, inside, isFunction, lineBreaksOf, some } =
  require('./emit');
const { emitUsing, isUsing, thenDispose } = require('./emit-using');

/** @typedef {import('./acorn').Node} Node */
/** @typedef {import('./emit').Scope} Scope */

/**
 * Whether it yields, or will once it is rewritten.
 * @type {(node: Node, scope: Scope) => boolean}
 */
function yields(node, { driven }) {
  const pauses = driven ? /^(Yield|Await)/ : /^Yield/;
  return some(node, ({ type }) => pauses.test(type), isFunction);
}

/** @type {(node: Node, scope: Scope, labels: string) => string} */
const emitForUsing = (node, scope, labels) =>
  `{ ${thenDispose(labels + inside(node, scope), [node.init], scope)} }`;

const ITEMS = `${H}_items`;

/**
 * The parts of a `for...of`, for a loop that has neither side of `of` in its head.
 * @param {Node} node
 * @param {Scope} scope
 * @param {string} item An expression for the current value.
 * @returns {{ start: string, body: string }} The start puts the iterable in ITEMS.
 */
function splitForOf(node, scope, item) {
  const { left, right, body } = node;
  const assignment = isUsing(left)
    ? emitUsing(left, scope, item)
    : `${emit(left, scope)} = ${item}`;
  const binding = left.type === 'VariableDeclaration' ? assignment : `(${assignment})`;
  const dropped = [
    [node.start, left.start],
    [left.end, right.start],
    [right.end, body.start],
  ];
  const breaks = dropped.map(([from, to]) => lineBreaksOf(scope.source.slice(from, to))).join('');
  // While the iterable is evaluated, the loop's variables exist and are never initialized.
  const names = left.kind && left.kind !== 'var' ? boundNames(left) : [];
  const shadows = names.map((name) => `let ${name};`).join(' ');
  const evaluation = `${ITEMS} = (0, ${emit(right, scope)}); break ${ITEMS};`;
  return {
    start: `let ${ITEMS}; ${ITEMS}: { ${evaluation} ${shadows} }`,
    body: `{ ${thenDispose(`${binding}; ${breaks}${emit(body, scope)}`, [left], scope)} }`,
  };
}

/**
 * QuickJS refuses a `yield` after `of`. At one before `of`, it leaves the iterator open if the
 * generator returns. A `using` there also needs a block of its own.
 * @type {(node: Node, scope: Scope, labels: string) => string}
 */
function emitForOf(node, scope, labels) {
  const { start, body } = splitForOf(node, scope, `${H}_item`);
  return `{ ${start} ${labels} for (const ${H}_item of ${ITEMS}) ${body} }`;
}

/**
 * Rules for-await-closes and for-await-close-errors.
 * @type {(node: Node, scope: Scope, labels: string) => string}
 */
function emitForAwait(node, scope, labels) {
  // Its `continue` closes the iterator.
  if (labels && !host.has('await_takes_one_job')) unmodelled('a labelled `for await` on Node 10');
  const loop = `${H}_loop`;
  const { start, body } = splitForOf(node, scope, `${loop}.value`);
  const closed = awaiting(`${loop}.close()`, scope);
  return [
    `{ ${start} const ${loop} = ${H}.loop(${ITEMS});`,
    `try { ${labels} while (${loop}.take(${awaiting(`${loop}.next()`, scope)}))`,
    `${body} }`,
    `catch (error) { try { if (${loop}.leave()) ${closed}; } catch {} throw error; }`,
    `finally { if (${loop}.leave()) ${H}.checkResult(${closed}); } }`,
  ].join(' ');
}

/**
 * @param {Node} node
 * @param {Scope} scope
 * @returns {typeof emitForAwait | undefined} What turns it into a block around another loop, if it
 *   needs that. The labels must then move to that loop.
 */
function loopEmitterFor(node, scope) {
  if (isUsing(node.init)) return emitForUsing;
  if (node.type !== 'ForOfStatement') return undefined;
  if (node.await) return emitForAwait;
  const { left, right } = node;
  return isUsing(left) || yields(left, scope) || yields(right, scope) ? emitForOf : undefined;
}

/** @type {(node: Node, scope: Scope) => string} */
const emitLoop = (node, scope) =>
  loopEmitterFor(node, scope)?.(node, scope, '') ?? inside(node, scope);

/**
 * QuickJS lets `continue` name only the last label of a loop.
 * @type {(node: Node, outer: Scope) => string}
 */
function emitLabelled(node, outer) {
  const names = [];
  let body = node;
  for (; body.type === 'LabeledStatement'; body = body.body) names.push(body.label.name);
  const scope = { ...outer, labels: new Map(outer.labels) };
  for (const name of names) scope.labels.set(name, names[names.length - 1]);
  const written = scope.source.slice(node.start, body.start);
  const emitter = loopEmitterFor(body, scope);
  if (!emitter) return written + emit(body, scope);
  return lineBreaksOf(written) + emitter(body, scope, `${names.join(': ')}:`);
}

/** @type {(node: Node, scope: Scope) => string} */
function emitContinue(node, scope) {
  const last = scope.labels.get(node.label?.name);
  if (last === node.label?.name) return inside(node, scope);
  return `continue ${MARK} ${last}${scope.source.slice(node.label.end, node.end)}`;
}

module.exports = { emitContinue, emitLabelled, emitLoop };
