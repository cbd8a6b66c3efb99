'use strict';
// Rewrites what QuickJS runs differently from V8, or refuses, mostly into calls to runtime/:
// - loops and `using`, in emit-loops.js and emit-using.js;
// - the body of an async generator becomes a plain generator, which async-generator.js drives;
// - `await` takes its extra jobs on Node 10;
// - a key of `super` is checked;
// - members of classes are spelt so that QuickJS cannot mistake a name for a modifier.

const { HELPER: H } = require('../natives');
const { unmodelled } = require('../unmodelled');
const { MARK, awaiting, boundNames, emit, inside, lineBreaksOf, refusal } = require('./emit');
const { emitContinue, emitLabelled, emitLoop } = require('./emit-loops');
const { emitBlock, emitUsing, isUsing, splitBlock } = require('./emit-using');
const { parse } = require('./parser');

/** @typedef {import('./acorn').Node} Node */
/** @typedef {import('./emit').Scope} Scope */

const UNKNOWN_SYNTAX = `${refusal('syntax that the rewriter does not know')};`;

/**
 * The function stays an async generator, for its parameters, name and prototype.
 * @type {(node: Node, scope: Scope) => string}
 */
function emitDrivenBody({ body, params }, scope) {
  const [prologue, statements] = splitBlock(body, scope);
  const clash = [...scope.vars].some((name) => params.flatMap(boundNames).includes(name));
  const check = clash
    ? `${refusal('a var that redeclares a parameter of an async generator')};`
    : '';
  const parent = scope.home.usesSuper ? `__proto__: ${H}.parent((key) => super[key]),` : '';
  const method = `{ ${parent} *body() { ${check}${statements} } }.body`;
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

/** @type {(node: Node, scope: Scope) => string} */
function emitMember(node, scope) {
  const { object, property, computed } = node;
  if (!computed || object.type !== 'Super') return inside(node, scope);
  const before = inside(node, scope, node.start, property.start);
  const after = scope.source.slice(property.end, node.end);
  return `${before}${H}.checkKey((${emit(property, scope)}))${after}`;
}

/**
 * For the places where no `try` statement can go around a declaration.
 * @type {(node: Node, scope: Scope) => string}
 */
function emitWithoutUsing(node, scope) {
  const statements = node.body ?? node.consequent ?? [node.declaration];
  if (statements.some(isUsing)) unmodelled('a `using` declaration outside a block');
  return inside(node, scope);
}

/** @type {Record<string, ((node: Node, scope: Scope) => string) | undefined>} */
const emitters = {
  ArrowFunctionExpression: emitFunction,
  FunctionDeclaration: emitFunction,
  FunctionExpression: emitFunction,
  PropertyDefinition: emitField,
  MethodDefinition: emitMethod,
  StaticBlock: (node, scope) => emitBlock(node, { ...scope, home: { usesSuper: false } }),
  MemberExpression: emitMember,
  LabeledStatement: emitLabelled,
  ContinueStatement: emitContinue,
  ForOfStatement: emitLoop,
  ForStatement: emitLoop,
  BlockStatement: emitBlock,
  SwitchCase: emitWithoutUsing,
  ExportNamedDeclaration: emitWithoutUsing,

  ImportExpression(node, scope) {
    const text = inside(node, scope);
    return node.phase ? ` ${refusal('import.source()')}${lineBreaksOf(text)}` : text;
  },

  AwaitExpression: (node, scope) =>
    awaiting(inside(node, scope, node.start + 'await'.length), scope),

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

  VariableDeclaration(node, scope) {
    if (isUsing(node)) return emitUsing(node, scope);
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

/**
 * @param {string} source
 * @param {boolean} isModule
 * @returns {{ text: string, switches: string[] }}
 */
function transform(source, isModule) {
  let tree;
  try {
    tree = parse(source, isModule);
  } catch {
    // Either QuickJS refuses this too, or the run stops when it begins.
    const text = source.replace(/^(#!.*\n)?/, (shebang) => shebang + UNKNOWN_SYNTAX);
    return { text, switches: [] };
  }
  const scope = {
    source,
    emitters,
    driven: false,
    home: { usesSuper: false },
    vars: new Set(),
    labels: new Map(),
    switches: new Set(),
  };
  const text = emitWithoutUsing({ ...tree, start: 0, end: source.length }, scope);
  return { text, switches: [...scope.switches] };
}

module.exports = { transform };
