'use strict';
// Decides whether a source needs rewriting. Few do, and only those pay for loading the parser.

const host = require('../internal/host');

/** The global through which rewritten code reaches runtime.js. A source that names it is parsed. */
const HELPER = '__loopcheck';

// White space and comments. The patterns may match too much, never too little.
const GAP = String.raw`(?:\s|/\*[^]*?\*/|//.*\n)*`;
const ASYNC_ITERATION = String.raw`\bfor${GAP}await\b|\basync${GAP}(?:function${GAP})?\*`;
const YIELD_IN_TARGET = String.raw`\bfor${GAP}\((?:(?!\sof\s|;\s*\n)[^])*?\byield\b`;
const STACK = String.raw`\.stack\b|['"]stack['"]|[{,]\s*stack\s*[,}:=]`;
const AFTER_ES2019 = /\b(await|class|import|export)\b|\?[.?]|[&|]{2}=|\b\d\w*_|\dn\b/;

const isOldRelease = () => !host.has('es2022_syntax') || !host.has('modern_syntax');

/** @param {string} source */
function mayNeedRewriting(source) {
  return new RegExp(`${ASYNC_ITERATION}|${YIELD_IN_TARGET}|${STACK}|${HELPER}`).test(source);
}

/**
 * Remembers a result for all the runs of a program, which may be for several releases.
 * @template T
 * @param {unknown[]} key All that the result depends on.
 * @param {() => T} compute
 * @returns {T}
 */
function remember(key, compute) {
  return JSON.parse(host.remember(JSON.stringify(key), () => JSON.stringify(compute())));
}

/**
 * Every line keeps its number, except within the head of a `for...of`.
 * @param {string} source
 * @param {boolean} isModule
 * @returns {string} A source that does in QuickJS what the given one does in V8.
 */
function rewrite(source, isModule) {
  const mayBeTooNew = isOldRelease() && AFTER_ES2019.test(source);
  if (!mayBeTooNew && !/await|async|yield|stack|__loopcheck/.test(source)) return source;
  const key = ['rewrite', isModule, mayBeTooNew, host.has('await_takes_one_job'), source];
  const { text, switches } = remember(key, () =>
    mayBeTooNew || mayNeedRewriting(source)
      ? require('./transform').transform(source, isModule)
      : { text: source, switches: [] },
  );
  if (!switches.every((name) => host.has(name)))
    host.undecided('syntax that is newer than the release is not modelled');
  return text;
}

module.exports = { HELPER, remember, rewrite };
