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
const DISPUTED = String.raw`(?<![.\w$])with${GAP}\(|\beval${GAP}\(.*\.\.\.|\bsuper${GAP}\[`;
const PROTOTYPE_IN_PARAMETERS = String.raw`\*[\s\w$]*\([^{]*\.prototype\s*=`;

/** Most sources have none of these, which spares them the compiling of the patterns above. */
const HINTS = /await|async|yield|stack|with\s*[(/]|eval|super\s*[[/]|\.prototype\s*=|__loopcheck/;

const ACCESSOR_ON_TWO_LINES = /([{};\n]|\*\/|static)[ \t]*[gs]et[ \t]*([\r\n\u2028\u2029]|\/[/*])/;
const DEFINES_CONVERSION = /\b(toString|valueOf)['"\]\s]*(\([^()]*\)\s*\{|[:,]|=[^=])|toPrimitive/;
const UPDATES_ELEMENT =
  /\][ )]*(\+\+|--)|\][\s)]*([-+*/%^&|]|\*\*|<<|>>>?|&&|\|\||\?\?)=|(\+\+|--)[\s\w$.#(]+\[/;
const AFTER_ES2019 = /\b(await|class|import|export)\b|\?[.?]|[&|]{2}=|\b\d\w*_|\dn\b/;

const isOldRelease = () => !host.has('es2022_syntax') || !host.has('modern_syntax');

/** @param {string} source */
function mayNeedRewriting(source) {
  const patterns = [ASYNC_ITERATION, YIELD_IN_TARGET, STACK, DISPUTED, PROTOTYPE_IN_PARAMETERS];
  return new RegExp(`${patterns.join('|')}|${HELPER}`).test(source);
}

/** @param {string} what */
const dispute = (what) => host.doubt(`V8 and the oracle's engine differ on ${what}`);

let hasConversions = false;

/**
 * The sources that were compiled before any defined a conversion.
 * @type {string[]}
 */
const unguarded = [];

/**
 * In `object[key] += 1`, V8 converts the key twice. That shows only if the program defines how an
 * object becomes a string, so only then are such keys checked.
 * @param {string} source
 */
function needsKeyChecks(source) {
  if (!hasConversions && DEFINES_CONVERSION.test(source)) {
    hasConversions = true;
    if (unguarded.some((earlier) => UPDATES_ELEMENT.test(earlier))) dispute('an object as a key');
  }
  if (!hasConversions) unguarded.push(source);
  return hasConversions && UPDATES_ELEMENT.test(source);
}

/**
 * Remembers a result for all the runs of a program, which may be for several releases.
 * @template T
 * @param {unknown[]} key All that the result depends on, apart from the release.
 * @param {() => T} compute
 * @returns {T}
 */
function remember(key, compute) {
  const release = ['await_takes_one_job', 'all_apis_are_modelled', 'v8_13_builtins'].map(host.has);
  return JSON.parse(host.remember(JSON.stringify([release, key]), () => JSON.stringify(compute())));
}

/**
 * Every line keeps its number, except within the head of a `for...of`.
 * @param {string} source
 * @param {boolean} isModule
 * @returns {string} A source that does in QuickJS what the given one does in V8.
 */
function rewrite(source, isModule) {
  const mustParse =
    needsKeyChecks(source) ||
    ACCESSOR_ON_TWO_LINES.test(source) ||
    (isOldRelease() && AFTER_ES2019.test(source));
  if (!mustParse && !HINTS.test(source)) return source;
  const { text, switches, disputes } = remember(['rewrite', isModule, mustParse, source], () =>
    mustParse || mayNeedRewriting(source)
      ? require('./transform').transform(source, isModule)
      : { text: source, switches: [], disputes: [] },
  );
  disputes.forEach(dispute);
  if (!switches.every((name) => host.has(name)))
    host.undecided('syntax that is newer than the release is not modelled');
  return text;
}

module.exports = { HELPER, dispute, remember, rewrite };
