'use strict';
// Decides whether a source needs rewriting. Few do, and only those pay for loading the parser.

const host = require('../host');
const { contains, matchAtWord } = require('./scan');

/** The global through which rewritten code reaches runtime/helper.js. A source that names it is parsed. */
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
  ['class', String.raw`(?:[{};\n]|\*/|static)[ \t]*[gs]et[ \t]*(?:[\r\n\u2028\u2029]|/[/*])`],
  ['with', String.raw`(?<![.\w$])with${GAP}\(`],
  ['eval', String.raw`\beval${GAP}\(.*\.\.\.`],
  ['super', String.raw`\bsuper${GAP}\[`],
  ['.prototype', String.raw`\*[\s\w$]*\([^{]*\.prototype\s*=`],
  [HELPER, HELPER],
];

const CONVERSIONS = ['toString', 'valueOf', 'toPrimitive'];
const DEFINES_CONVERSION = /\b(toString|valueOf)['"\]\s]*(\([^()]*\)\s*\{|[:,]|=[^=])|toPrimitive/;

const UPDATE_FOLLOWS = /\][\s)]*((?<!\n)(--|\+\+)|([-+*/%^&|]|\*\*|<<|>>>?|&&|\|\||\?\?)=)/y;

/** A comment that may stand before such an operator. It ends at the next `]`, to stay linear. */
const COMMENT_FOLLOWS = /\][\s)]*(\/\*|<!|-->|\/\/.*?(\]|(?!.)\s*[-+*/%^&|<>?)]))/y;

/** A prefix update of any operand but a dotted name. */
const UPDATE_PRECEDES = /(\+\+|--(?<!---)(?!-))[\s\w$.#\\\x80-\uffff]*[-+*/<([{'"`]/y;
const AFTER_ES2019 = /\b(await|class|import|export)\b|\?[.?]|[&|]{2}=|\b\d\w*_|\dn\b/;

const isOldRelease = () => !host.has('es2022_syntax') || !host.has('modern_syntax');

/**
 * A name may be spelt with escapes, like `\u0065val`. The result is for searching, not compiling.
 * @param {string} source
 */
function withPlainNames(source) {
  if (!contains(source, '\\u') && !contains(source, '\\x')) return source;
  const escape = /\\(?:u00|x)([4-7][\da-f])|\\u\{0*([4-7][\da-f])\}/gi;
  return source.replace(escape, (_, short, braced) =>
    String.fromCharCode(parseInt(short ?? braced, 16)),
  );
}

/** @param {string} source */
const updatesElement = (source) =>
  contains(source, ']') &&
  (matchAtWord(source, ']', UPDATE_FOLLOWS) >= 0 ||
    matchAtWord(source, ']', COMMENT_FOLLOWS) >= 0 ||
    matchAtWord(source, '++', UPDATE_PRECEDES) >= 0 ||
    matchAtWord(source, '--', UPDATE_PRECEDES) >= 0);

/** @param {string} what */
const dispute = (what) => host.doubt(`V8 and the oracle's engine differ on ${what}`);

let hasConversions = false;

/**
 * The sources that may update an element, and were compiled before any defined a conversion.
 * @type {{ source: string, isModule: boolean }[]}
 */
const skipped = [];

/**
 * A source that QuickJS refuses updates nothing. It may be a module that was tried as a script.
 * @param {string} source The one that was last given to rewrite().
 */
function forget(source) {
  if (skipped.at(-1)?.source === source) skipped.pop();
}

/** @param {(typeof skipped)[number]} file */
const mayUpdate = ({ source, isModule }) =>
  remember(['updates', isModule, source], () => require('./transform').mayUpdate(source, isModule));

/**
 * In `object[key] += 1`, V8 converts the key twice. That rarely shows unless the program defines
 * how an object becomes a string. search/keys.h covers the ways that this overlooks.
 * @param {string} source
 * @param {string} plain From withPlainNames()
 * @param {boolean} isModule
 */
function mustRewriteKeys(source, plain, isModule) {
  const mayDefine = !hasConversions && CONVERSIONS.some((word) => contains(plain, word));
  if (mayDefine && DEFINES_CONVERSION.test(plain)) {
    hasConversions = true;
    if (skipped.some(mayUpdate)) dispute('an object as a key');
  }
  if (!updatesElement(source)) return false;
  if (hasConversions || !host.skipKeys()) return true;
  skipped.push({ source, isModule });
  return false;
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
  const plain = withPlainNames(source);
  const mustParse =
    mustRewriteKeys(source, plain, isModule) || (isOldRelease() && AFTER_ES2019.test(source));
  const signs = SIGNS.filter((sign) => contains(plain, sign[0]));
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

module.exports = { GAP, HELPER, dispute, forget, remember, rewrite, withPlainNames };
