'use strict';
// Acorn. As it loads, it builds patterns for all of Unicode, which takes QuickJS four times as long
// as everything else in a run. They are seldom used, so each is compiled on its first `test`.

const { RegExp } = require('./builtins').intrinsics;

/** @type {(source: string, flags?: string) => Pick<RegExp, 'test'>} */
function LazyRegExp(source, flags) {
  if (flags) return new RegExp(source, flags);
  /** @type {RegExp | undefined} */
  let pattern;
  return { test: (text) => (pattern ??= new RegExp(source)).test(text) };
}

const current = globalThis.RegExp;
Object.assign(globalThis, { RegExp: LazyRegExp });
module.exports = require('./acorn');
Object.assign(globalThis, { RegExp: current });
