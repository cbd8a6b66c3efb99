'use strict';
// Rewrites what QuickJS runs differently from V8 into calls to runtime.js:
// - `for await` becomes a `while` loop that closes its iterator when and as V8 does;
// - the body of an async generator becomes a plain generator, which async-generator.js drives;
// - `await` takes its extra jobs on Node 10;
// - reading `stack` checks that it is not an error's;
// - a computed key that is updated, or is one of `super`, is checked not to be an object.
// It also rewrites the valid syntax that QuickJS refuses or misreads: `yield` in the head of a
// `for...of`, two labels on a loop, a field that is named like a modifier, a line break after `get`
// or `set`, and a call as the target of an assignment.

const host = require('../internal/host');
const { unmodelled } = require('../internal/unmodelled');
const { intrinsics } = require('./builtins');
const { disputeAbout } = require('./disputed');
const { switchFor } = require('./newer-syntax');
const { parse, withoutParentheses } = require('./parser');
const { HELPER: H } = require('./rewrite');

/** @typedef {import('./acorn').Node} Node */

/**
 * @typedef {object} Scope
 * @property {string} source
 * @property {boolean} driven Directly inside an async generator, where `await` is a `yield`.
 * @property {{ usesSuper: boolean }} home Shared with the arrow functions inside.
 * @property {Set<string>} vars The names that `var` declares in this function.
 * @property {boolean} unseen The value can only end up on standard error.
 * @property {Map<string, string>} labels From each label to the last one on the same statement.
 * @property {Set<string>} switches Those that a release needs in order to parse the source.
 * @property {Set<string>} disputes What disputed.js has found.
 */

/**
 * In source order. A shorthand property has two that start together: the longer is first.
 * @param {Node} node
 * @returns {Node[]}
 */
function childrenOf(node) {
  const fields = Object.values(node).flat();
  const children = fields.filter((field) => field?.type);
  return intrinsics.sort.call(children, (a, b) => a.start - b.start || b.end - a.end);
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
 * Whether it yields, or will once it is rewritten.
 * @type {(node: Node, scope: Scope) => boolean}
 */
function yields(node, scope) {
  if (node.type === 'YieldExpression' || (scope.driven && node.type === 'AwaitExpression'))
    return true;
  return !node.type.includes('Function') && childrenOf(node).some((child) => yields(child, scope));
}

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
  const assignment = `${emit(left, scope)} = ${item}`;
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
    body: `{ ${binding}; ${breaks}${emit(body, scope)} }`,
  };
}

/**
 * QuickJS refuses a `yield` after `of`. At one before `of`, it leaves the iterator open if the
 * generator returns.
 * @type {(node: Node, scope: Scope, labels: string) => string}
 */
function emitYieldingForOf(node, scope, labels) {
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
  if (node.type !== 'ForOfStatement') return undefined;
  if (node.await) return emitForAwait;
  return yields(node.left, scope) || yields(node.right, scope) ? emitYieldingForOf : undefined;
}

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
  const emitLoop = loopEmitterFor(body, scope);
  if (!emitLoop) return written + emit(body, scope);
  return lineBreaksOf(written) + emitLoop(body, scope, `${names.join(': ')}:`);
}

/** @type {(node: Node, scope: Scope) => string} */
function emitContinue(node, scope) {
  const last = scope.labels.get(node.label?.name);
  if (last === node.label?.name) return inside(node, scope);
  return `continue ${MARK} ${last}${scope.source.slice(node.label.end, node.end)}`;
}

/**
 * The function stays an async generator, for its parameters, name and prototype.
 * @type {(node: Node, scope: Scope) => string}
 */
function emitDrivenBody({ body, params }, scope) {
  /** @type {Node[]} */
  const directives = body.body.filter((/** @type {Node} */ statement) => statement.directive);
  const split = directives.pop()?.end ?? body.start + 1;
  const statements = inside(body, scope, split, body.end);
  const clash = [...scope.vars].some((name) => params.flatMap(boundNames).includes(name));
  const check = clash
    ? `${refusal('a var that redeclares a parameter of an async generator')};`
    : '';
  const parent = scope.home.usesSuper ? `__proto__: ${H}.parent((key) => super[key]),` : '';
  const prologue = scope.source.slice(body.start, split);
  const method = `{ ${parent} *body() { ${check}${statements} }.body`;
  return `${prologue};${H}.start(${method}, this, arguments); }`;
}

/** @type {(node: Node, outer: Scope) => string} */
function emitFunction(node, outer) {
  const home = node.type === 'ArrowFunctionExpression' ? outer.home : { usesSuper: false };
  const scope = { ...outer, home, vars: new Set(), driven: node.async && node.generator };
  if (!scope.driven) return inside(node, scope);
  return inside(node, scope, node.start, node.body.start) + emitDrivenBody(node, scope);
}

/** @type {(node: Node, scope: Scope) => string} */
const emitClassMember = (node, scope) => inside(node, { ...scope, home: { usesSuper: false } });

/**
 * QuickJS can take the name of a field for the modifier of what follows.
 * @type {(node: Node, scope: Scope) => string}
 */
function emitField(node, scope) {
  const { key, computed } = node;
  const text = emitClassMember(node, scope);
  if (computed || key.type !== 'Identifier' || !/^(async|get|set|static)$/.test(key.name))
    return text;
  const rest = text.slice(key.end - node.start);
  return `${scope.source.slice(node.start, key.start)}${MARK} '${key.name}'${rest}`;
}

/**
 * QuickJS takes `get` or `set` at the end of a line for a field, so the break moves past the key.
 * @type {(node: Node, scope: Scope) => string}
 */
function emitMethod(node, scope) {
  const { kind, key, computed } = node;
  const modifiers = scope.source.slice(node.start, key.start);
  if ((kind !== 'get' && kind !== 'set') || !/[\r\n\u2028\u2029]/.test(modifiers))
    return inside(node, scope);
  const start = `${node.static ? 'static ' : ''}${kind} ${MARK} ${computed ? '[' : ''}`;
  return start + emit(key, scope) + lineBreaksOf(modifiers) + inside(node, scope, key.end);
}

/** @type {(key: Node, computed: boolean) => boolean} */
const isStackKey = (key, computed) =>
  key.value === 'stack' || (!computed && key.type === 'Identifier' && key.name === 'stack');

/** @type {(node: Node | undefined) => boolean} */
const hasOptionalLink = (node) =>
  !!node && (node.optional || hasOptionalLink(node.object ?? node.callee));

/** @type {(node: Node, scope: Scope) => string} */
function emitMember(node, scope) {
  const { object, property, computed, optional } = node;
  const seen = { ...scope, unseen: false };
  if (computed && (node.isUpdated || object.type === 'Super')) {
    const before = inside(node, seen, node.start, property.start);
    const after = scope.source.slice(property.end, node.end);
    return `${before}${H}.checkKey((${emit(property, seen)}))${after}`;
  }
  if (scope.unseen || object.type === 'Super' || !isStackKey(property, computed))
    return inside(node, seen);
  const link = optional || hasOptionalLink(object) ? '?.' : '.';
  const breaks = lineBreaksOf(scope.source.slice(object.end, node.end));
  return `${H}.stackOwner(${emit(object, seen)})${breaks}${link}stack`;
}

/** @type {Record<string, ((node: Node, scope: Scope) => string) | undefined>} */
const emitters = {
  ArrowFunctionExpression: emitFunction,
  FunctionDeclaration: emitFunction,
  FunctionExpression: emitFunction,
  PropertyDefinition: emitField,
  MethodDefinition: emitMethod,
  StaticBlock: emitClassMember,
  MemberExpression: emitMember,
  LabeledStatement: emitLabelled,
  ContinueStatement: emitContinue,

  AwaitExpression: (node, scope) =>
    awaiting(inside(node, scope, node.start + 'await'.length), scope),

  ForOfStatement: (node, scope) =>
    loopEmitterFor(node, scope)?.(node, scope, '') ?? inside(node, scope),

  ReturnStatement(node, scope) {
    const { argument } = node;
    if (!scope.driven || !argument) return inside(node, scope);
    const value = awaiting(`(${emit(argument, scope)})`, scope);
    return `return ${value}${scope.source.slice(argument.end, node.end)}`;
  },

  YieldExpression(node, scope) {
    if (!scope.driven || !node.delegate) return inside(node, scope);
    const keyword = scope.source.slice(node.start, node.argument.start);
    return `${keyword}${H}.delegate(${emit(node.argument, scope)})`;
  },

  CallExpression(node, scope) {
    const callee = scope.source.slice(node.callee.start, node.callee.end);
    const unseen = /^(console\.(error|warn|trace)|process\.stderr\.write)$/.test(callee);
    const call = inside(node, { ...scope, unseen });
    return node.isTarget ? `${H}.assignToCall(${call}).never` : call;
  },

  AssignmentExpression(node, scope) {
    const { left, operator } = node;
    withoutParentheses(left).isUpdated = operator !== '=';
    const target = emit(left, { ...scope, unseen: operator === '=' });
    return target + inside(node, scope, left.end);
  },

  UpdateExpression(node, scope) {
    withoutParentheses(node.argument).isUpdated = true;
    return inside(node, scope);
  },

  UnaryExpression: (node, scope) => inside(node, { ...scope, unseen: node.operator === 'typeof' }),

  ObjectPattern(node, scope) {
    const takesStack = node.properties.some(
      (/** @type {Node} */ { key, computed }) => key && isStackKey(key, computed),
    );
    if (!takesStack) return inside(node, scope);
    return `{ [${refusal('destructuring a stack')}]: {}, ${inside(node, scope, node.start + 1)}`;
  },

  VariableDeclaration(node, scope) {
    for (const { id } of node.kind === 'var' ? node.declarations : []) {
      for (const name of boundNames(id)) scope.vars.add(name);
    }
    return inside(node, scope);
  },

  Super(_node, scope) {
    scope.home.usesSuper = true;
    return 'super';
  },
};

// Expressions that only pass on the text of their operands.
const CONDUITS =
  /^(Member|Chain|Parenthesized|Binary|Logical|Conditional)Expression|TemplateLiteral/;

/** @type {(node: Node, scope: Scope) => string} */
function emit(node, scope) {
  const needed = switchFor(node);
  if (needed) scope.switches.add(needed);
  const dispute = disputeAbout(node, scope.source);
  if (dispute) scope.disputes.add(dispute);
  const inner = scope.unseen && !CONDUITS.test(node.type) ? { ...scope, unseen: false } : scope;
  return (emitters[node.type] ?? inside)(node, inner);
}

/**
 * @param {string} source
 * @param {boolean} isModule
 * @returns {{ text: string, switches: string[], disputes: string[] }}
 */
function transform(source, isModule) {
  let tree;
  try {
    tree = parse(source, isModule);
  } catch {
    // Either QuickJS refuses this too, or the run stops when it begins.
    const stop = `${refusal('syntax that the rewriter does not know')};`;
    const text = source.replace(/^(#!.*\n)?/, (shebang) => shebang + stop);
    return { text, switches: [], disputes: [] };
  }
  const scope = {
    source,
    driven: false,
    home: { usesSuper: false },
    vars: new Set(),
    unseen: false,
    labels: new Map(),
    switches: new Set(),
    disputes: new Set(),
  };
  const text = inside(tree, scope, 0, source.length);
  return { text, switches: [...scope.switches], disputes: [...scope.disputes] };
}

module.exports = { parse, transform };
