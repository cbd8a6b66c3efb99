'use strict';
// Decides whether a source needs rewriting. Few do, and only those pay for loading the parser.

const host = require('../internal/host');

/** The global through which rewritten code reaches runtime.js. A source that names it is parsed. */
const HELPER = '__loopcheck';

// White space and comments. Each can match in one way only, so that a failure is quick.
const GAP = String.raw`(?:\s|/\*[^*]*\*+(?:[^*/][^*]*\*+)*/|(?://|<!--|-->).*(?!.))*`;

/**
 * What transform.js may have to handle: a word, and a pattern to try if the word occurs.
 * The patterns may match too much, never too little.
 */
const SIGNS = [
  ['await', String.raw`\bfor${GAP}await\b`],
  ['async', String.raw`\basync${GAP}(?:function${GAP})?\*`],
  ['yield', String.raw`\bfor${GAP}\((?:(?!\sof\s|;\s*\n)[^])*?\byield\b`],
  ['stack', String.raw`\.stack\b|['"]stack['"]|[{,]\s*stack\s*[,}:=]`],
  ['class', String.raw`(?:[{};\n]|\*/|static)[ \t]*[gs]et[ \t]*(?:[\r\n\u2028\u2029]|/[/*])`],
  ['with', String.raw`(?<![.\w$])with${GAP}\(`],
  ['eval', String.raw`\beval${GAP}\(.*\.\.\.`],
  ['super', String.raw`\bsuper${GAP}\[`],
  [']', String.raw`\]${GAP}(?:\)${GAP})*(?:\+\+|--|(?:[-+*/%^&|]|\*\*|<<|>>>?|&&|\|\||\?\?)=)`],
  // A prefix update whose operand is more than a dotted name.
  [']', String.raw`(?:\+\+|(?<!-)--(?!-))[\s\w$.#\\\x80-\uffff]*[-+*/([{'"\x60]`],
  ['.prototype', String.raw`\*[\s\w$]*\([^{]*\.prototype\s*=`],
  [HELPER, HELPER],
];

const AFTER_ES2019 = /\b(await|class|import|export)\b|\?[.?]|[&|]{2}=|\b\d\w*_|\dn\b/;

const isOldRelease = () => !host.has('es2022_syntax') || !host.has('modern_syntax');

/**
 * A name may be spelt with escapes, like `\u0065val`. The result is for searching, not compiling.
 * @param {string} source
 */
function withPlainNames(source) {
  if (!source.includes('\\u') && !source.includes('\\x')) return source;
  const escape = /\\(?:u00|x)([4-7][\da-f])|\\u\{0*([4-7][\da-f])\}/gi;
  return source.replace(escape, (_, short, braced) =>
    String.fromCharCode(parseInt(short ?? braced, 16)),
  );
}

/** @param {string} what */
const dispute = (what) => host.doubt(`V8 and the oracle's engine differ on ${what}`);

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
  const plain = withPlainNames(source);
  const mustParse = isOldRelease() && AFTER_ES2019.test(source);
  const signs = SIGNS.filter((sign) => plain.includes(sign[0]));
  if (!mustParse && signs.length === 0) return source;
  const { text, switches, disputes } = remember(['rewrite', isModule, mustParse, source], () =>
    mustParse || signs.some((sign) => new RegExp(sign[1]).test(plain))
      ? require('./transform').transform(source, isModule)
      : { text: source, switches: [], disputes: [] },
  );
  disputes.forEach(dispute);
  if (!switches.every((name) => host.has(name)))
    host.undecided('syntax that is newer than the release is not modelled');
  return text;
}

module.exports = { GAP, HELPER, dispute, remember, rewrite, withPlainNames };
