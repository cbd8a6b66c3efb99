'use strict';
// Rewrites what QuickJS runs differently from V8 into calls to runtime.js:
// - `for await` becomes a `while` loop that closes its iterator when and as V8 does;
// - the body of an async generator becomes a plain generator, which async-generator.js drives;
// - `await` takes its extra jobs on Node 10;
// - reading `stack` checks that it is not an error's.

const host = require('../internal/host');
const { unmodelled } = require('../internal/unmodelled');
const { intrinsics } = require('./builtins');
const acorn = require('./parser');
const { ASYNC_ITERATION, HELPER: H } = require('./rewrite');

/** @typedef {{ type: string, start: number, end: number, [field: string]: any }} Node */

/**
 * @typedef {object} Scope
 * @property {string} source
 * @property {boolean} driven Directly inside an async generator, where `await` is a `yield`.
 * @property {{ usesSuper: boolean }} home Shared with the arrow functions inside.
 * @property {Set<string>} vars The names that `var` declares in this function.
 * @property {boolean} unseen The value can only end up on standard error.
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

/** @type {(node: Node) => string[]} */
const namesIn = (node) =>
  node.type === 'Identifier' ? [node.name] : childrenOf(node).flatMap(namesIn);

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

/**
 * Rules for-await-closes and for-await-close-errors.
 * @param {Node} node
 * @param {Scope} scope
 * @param {string} labels Which must stand directly before the loop.
 */
function emitForAwait(node, scope, labels) {
  const { left, right, body } = node;
  const loop = `${H}_loop`;
  const assignment = `${emit(left, scope)} = ${loop}.value`;
  const binding = left.type === 'VariableDeclaration' ? assignment : `(${assignment})`;
  const dropped = [
    [node.start, left.start],
    [left.end, right.start],
    [right.end, body.start],
  ];
  const breaks = dropped.map(([from, to]) => lineBreaksOf(scope.source.slice(from, to))).join('');
  const closed = awaiting(`${loop}.close()`, scope);
  return [
    `{ const ${loop} = ${H}.loop(${emit(right, scope)});`,
    `try { ${labels} while (${loop}.take(${awaiting(`${loop}.next()`, scope)}))`,
    `{ ${binding}; ${breaks}${emit(body, scope)} } }`,
    `catch (error) { try { if (${loop}.leave()) ${closed}; } catch {} throw error; }`,
    `finally { if (${loop}.leave()) ${H}.checkResult(${closed}); } }`,
  ].join(' ');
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
  const clash = params.flatMap(namesIn).some((/** @type {string} */ name) => scope.vars.has(name));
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
  if (scope.unseen || object.type === 'Super' || !isStackKey(property, computed))
    return inside(node, seen);
  const link = optional || hasOptionalLink(object) ? '?.' : '.';
  const breaks = lineBreaksOf(scope.source.slice(object.end, node.end));
  return `${H}.stackOwner(${emit(object, seen)})${breaks}${link}stack`;
}

/** @type {(node: Node, scope: Scope) => string} */
function emitScriptText(node, scope) {
  const text = scope.source.slice(node.start, node.end);
  if (/\beval\s*\(|Function\s*\(/.test(scope.source) && new RegExp(ASYNC_ITERATION).test(text)) {
    unmodelled('async iteration in code that is compiled at run time');
  }
  return text;
}

/** @type {(node: Node, scope: Scope) => string} */
function emitModern(node, scope) {
  const modern = node.type === 'ChainExpression' || node.operator === '??';
  if (modern && !host.has('modern_syntax')) unmodelled('syntax that is newer than the release');
  return inside(node, scope);
}

/** @type {Record<string, ((node: Node, scope: Scope) => string) | undefined>} */
const emitters = {
  ArrowFunctionExpression: emitFunction,
  FunctionDeclaration: emitFunction,
  FunctionExpression: emitFunction,
  PropertyDefinition: emitClassMember,
  StaticBlock: emitClassMember,
  MemberExpression: emitMember,
  Literal: emitScriptText,
  TemplateElement: emitScriptText,
  ChainExpression: emitModern,
  LogicalExpression: emitModern,

  AwaitExpression: (node, scope) =>
    awaiting(inside(node, scope, node.start + 'await'.length), scope),

  ForOfStatement: (node, scope) =>
    node.await ? emitForAwait(node, scope, '') : inside(node, scope),

  LabeledStatement(node, scope) {
    let { body } = node;
    while (body.type === 'LabeledStatement') body = body.body;
    if (body.type !== 'ForOfStatement' || !body.await) return inside(node, scope);
    // Its `continue` closes the iterator.
    if (!host.has('await_takes_one_job')) unmodelled('a labelled `for await` on Node 10');
    const labels = scope.source.slice(node.start, body.start);
    return lineBreaksOf(labels) + emitForAwait(body, scope, labels.replace(/\/\/.*|[\r\n]/g, ' '));
  },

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
    return inside(node, { ...scope, unseen });
  },

  AssignmentExpression(node, scope) {
    const { left, operator } = node;
    const target = emit(left, { ...scope, unseen: operator === '=' });
    return target + inside(node, scope, left.end);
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
      for (const name of namesIn(id)) scope.vars.add(name);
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
  const inner = scope.unseen && !CONDUITS.test(node.type) ? { ...scope, unseen: false } : scope;
  return (emitters[node.type] ?? inside)(node, inner);
}

/**
 * If QuickJS cannot parse it either, that is the program's syntax error. Otherwise the run stops.
 * @type {(source: string, position: number) => string}
 */
function unparsed(source, position) {
  const newer = /\b(using|import[\s.]+(source|defer)?)\s*$/.test(source.slice(0, position));
  if (newer && host.has('v8_13_builtins')) unmodelled('a `using` declaration or an import phase');
  const stop = `${refusal('syntax that the rewriter does not know')};`;
  return source.replace(/^(#!.*\n)?/, (shebang) => shebang + stop);
}

/** @type {(source: string, isModule: boolean) => Node} */
function parse(source, isModule) {
  return acorn.parse(source, {
    ecmaVersion: 'latest',
    sourceType: isModule ? 'module' : 'script',
    allowReturnOutsideFunction: !isModule,
    allowHashBang: true,
    preserveParens: true,
  });
}

/** @type {(source: string, isModule: boolean) => string} */
function transform(source, isModule) {
  let tree;
  try {
    tree = parse(source, isModule);
  } catch (error) {
    return unparsed(source, Reflect.get(Object(error), 'pos'));
  }
  const scope = {
    source,
    driven: false,
    home: { usesSuper: false },
    vars: new Set(),
    unseen: false,
  };
  return inside(tree, scope, 0, source.length);
}

module.exports = { parse, transform };
