// The part of require('./host') that looks into objects and the call stack, or gives objects powers
// that V8's API has and QuickJS's lacks.

import './host';

declare module './host' {
  /** The C functions of each of Node's bindings; see bindings/native.h. */
  export const native: Record<string, any>;

  /** Who called into engine/, whose own frames do not count. Node's library is neither of these. */
  export function isOracleCall(): boolean;
  export function isProgramCall(): boolean;
  export function callingFile(): string;

  /** QuickJS's text of the present call stack. */
  export function backtrace(): string;

  /** Gives each error that is made from now on these accessors in the place of its stack. */
  export function guardStacks(...getterSetterAndClasses: Function[]): void;

  /** Calls a function whose text can only reach standard error, where it may hold anything. */
  export function unseen(action: Function, self: unknown, ...args: unknown[]): any;
  export function isUnseen(): boolean;

  /** From now on, for anyone but the oracle to list the object's keys is undecided. */
  export function makeOpaque<T extends object>(object: T, kind: string): T;
  export function opaqueKind(value: unknown): string | undefined;

  /** Makes a symbol one that no reflection lists. */
  export function makePrivate(symbol: any): symbol;

  /** A number for the internal slots that a value has, whatever its prototype. */
  export function classOf(value: unknown): number;
  export function isSameClass(value: unknown, example: object): boolean;

  /** Its target and its handler, which are null once it is revoked. */
  export function proxyParts(proxy: object): [object | null, object | null];

  /** A built-in with the name and length of `native`, that calls `around`. */
  export function intercepted(around: import('./natives').Interceptor, native: Function): Function;

  /** An object that has `members` for everyone but the program. */
  export function newLender(members: object, prototype: object | null): object;

  /** A key of `model`, a plain object, for which `object` has another value. */
  export function findUnlike(object: object, model: object): string | undefined;

  /**
   * Returns a function that finds a member which has since been replaced or deleted, or added under
   * a symbol. On the first of the owners, it finds any that has been added.
   */
  export function watchMethods(owners: object[]): () => { index: number; key?: string } | undefined;
}
