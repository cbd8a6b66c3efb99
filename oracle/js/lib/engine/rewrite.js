'use strict';
// Decides whether a source needs rewriting. Few do, and only those pay for loading the parser.

const host = require('../internal/host');

/** The global through which rewritten code reaches runtime.js. */
const HELPER = '__loopcheck';

// White space and comments. The patterns may match too much, never too little.
const GAP = String.raw`(?:\s|/\*[^]*?\*/|//.*\n)*`;
const ASYNC_ITERATION = String.raw`\bfor${GAP}await\b|\basync${GAP}(?:function${GAP})?\*`;
const STACK = String.raw`\.stack\b|['"]stack['"]|[{,]\s*stack\s*[,}:=]`;
const NEW_SYNTAX = String.raw`\busing\s+[\w$]+\s*(?:=|of\b)|\bimport[\s.]+(?:source|defer)\b`;

/** @param {string} source */
function mayNeedRewriting(source) {
  if (/\bawait\b|\?[.?]/.test(source) && !host.has('modern_syntax')) return true;
  return new RegExp(`${ASYNC_ITERATION}|${STACK}|${NEW_SYNTAX}`).test(source);
}

/**
 * Every line keeps its number, except within the head of a `for await`.
 * @param {string} source
 * @param {boolean} isModule
 * @returns {string} A source that does in QuickJS what the given one does in V8.
 */
function rewrite(source, isModule) {
  if (!/await|async|stack|using|source|defer|\?[.?]/.test(source)) return source;
  const compute = () =>
    mayNeedRewriting(source) ? require('./transform').transform(source, isModule) : source;
  // The search runs a program many times, perhaps for several releases.
  const key = [isModule, host.has('await_takes_one_job'), host.has('modern_syntax'), source];
  return JSON.parse(host.remember(JSON.stringify(key), () => JSON.stringify(compute())));
}

module.exports = { ASYNC_ITERATION, HELPER, rewrite };
