// Acorn, the JavaScript parser. The build compiles the installed copy into the library here.

export type Node = { type: string; start: number; end: number; [field: string]: any };

export const tokTypes: Record<string, object>;

/** With the members that parser.js builds on. */
export class Parser {
  static parse(source: string, options: object): Node;
  /** Of the current token. */
  type: object;
  start: number;
  value: any;
  input: string;
  strict: boolean;
  canAwait: boolean;
  next(): void;
  isLet(context: unknown): boolean;
  parseVar(node: Node, isFor: boolean, kind: string): Node;
  parseImportMeta(node: Node): Node;
  finishNode(node: Node, type: string): Node;
  eat(type: object): boolean;
  expect(type: object): void;
  parseMaybeAssign(): Node;
  raise(position: number, message: string): never;
  toAssignable(node: Node, isBinding: boolean, errors: unknown): Node;
  checkLValSimple(node: Node, binding?: number, clashes?: unknown): void;
}
