'use strict';
// Acorn, made to accept what V8 does. It rewrites sources, and gives a second opinion on those that
// QuickJS refuses.

const host = require('../host');
const { RegExp } = require('../intrinsics');
const acorn = require('./acorn');

/** @typedef {import('./acorn').Node} Node */

/** @type {(node: Node) => Node} */
const withoutParentheses = (node) =>
  node.type === 'ParenthesizedExpression' ? withoutParentheses(node.expression) : node;

const SPACE = String.raw`(?:[^\S\r\n\u2028\u2029]|/\*(?:(?!\*/).)*\*/)+`;
const NAME = String.raw`(?!(?:in|instanceof)\b)[a-zA-Z_$\\\x80-\uffff]`;

/** The start of a declaration. In `for (using of list)`, `using` is a variable. */
const USING = new RegExp(
  String.raw`(await${SPACE}using${SPACE}|using${SPACE}(?!of\b\s*[^=\s]))${NAME}`,
  'y',
);

class Parser extends acorn.Parser {
  #patternDepth = 0;

  /**
   * V8 lets a call be the target of an assignment, outside patterns. QuickJS refuses that.
   * @type {(node: Node, isBinding: boolean, errors: unknown) => Node}
   */
  toAssignable(node, isBinding, errors) {
    const isWhole = this.#patternDepth === 0 && !isBinding;
    if (isWhole && withoutParentheses(node).type === 'CallExpression') return node;
    this.#patternDepth++;
    const target = super.toAssignable(node, isBinding, errors);
    this.#patternDepth--;
    return target;
  }

  /** @type {(node: Node, binding?: number, clashes?: unknown) => void} */
  checkLValSimple(node, binding, clashes) {
    const isLogical = /^(&&|\|\||\?\?)=$/.test(this.value);
    if (node.type !== 'CallExpression' || binding || isLogical)
      super.checkLValSimple(node, binding, clashes);
  }

  /**
   * Older versions of Acorn miss these errors where parentheses are kept.
   * @type {(node: Node, type: string) => Node}
   */
  finishNode(node, type) {
    if (node.operator === 'delete' && this.strict) {
      const { name, property } = withoutParentheses(node.argument);
      if (name || property?.type === 'PrivateIdentifier') this.raise(node.start, 'Cannot delete');
    }
    return super.finishNode(node, type);
  }

  /**
   * Older versions of Acorn know no second argument.
   * @param {Node} node
   */
  parseDynamicImport(node) {
    const { comma, parenL, parenR } = acorn.tokTypes;
    this.expect(parenL);
    node.source = this.parseMaybeAssign();
    node.hasComma = this.eat(comma);
    if (node.hasComma && this.type !== parenR) {
      node.options = this.parseMaybeAssign();
      this.eat(comma);
    }
    this.expect(parenR);
    return this.finishNode(node, 'ImportExpression');
  }

  /**
   * Acorn asks this wherever a declaration can begin. Older versions do not know `using`, so it
   * passes for `let` until parseVar.
   * @param {unknown} context
   */
  isLet(context) {
    const mayBeUsing = this.value === 'using' || (this.value === 'await' && this.canAwait);
    if (!mayBeUsing || !host.has('v8_13_builtins')) return super.isLet(context);
    USING.lastIndex = this.start;
    return USING.test(this.input);
  }

  /** @type {(node: Node, isFor: boolean, kind: string) => Node} */
  parseVar(node, isFor, kind) {
    const isAsync = this.input.startsWith('await', node.start);
    if (!isAsync && !this.input.startsWith('using', node.start))
      return super.parseVar(node, isFor, kind);
    if (isAsync) this.next();
    super.parseVar(node, isFor, 'const');
    const hasPattern = node.declarations.some((/** @type {Node} */ { id }) => !id.name);
    if (hasPattern || this.type === acorn.tokTypes._in) this.raise(node.start, 'Invalid using');
    return Object.assign(node, { kind: isAsync ? 'await using' : 'using' });
  }

  /**
   * Takes in `import.source()`.
   * @param {Node} node
   */
  parseImportMeta(node) {
    const isSource = /^\.\s*source\b/.test(this.input.slice(this.start, this.start + 80));
    if (!isSource || !host.has('v8_13_builtins')) return super.parseImportMeta(node);
    this.next();
    this.next();
    return Object.assign(this.parseDynamicImport(node), { phase: 'source' });
  }

  validateRegExpFlags() {}

  /**
   * QuickJS knows newer regular expressions than Acorn may. Before V8 9.5, which came with Node 17,
   * a malformed one was an error only when it was evaluated.
   * @param {{ source: string, flags: string, start: number }} literal
   */
  validateRegExpPattern({ source, flags, start }) {
    try {
      new RegExp(source, flags);
    } catch {
      if (host.has('all_apis_are_modelled')) this.raise(start, 'Invalid regular expression');
    }
  }
}

/**
 * Throws an error whose `pos` is the offset at which parsing failed.
 * @type {(source: string, isModule: boolean) => Node}
 */
function parse(source, isModule) {
  return Parser.parse(source, {
    ecmaVersion: 'latest',
    sourceType: isModule ? 'module' : 'script',
    allowHashBang: true,
    preserveParens: true,
  });
}

module.exports = { parse, withoutParentheses };
