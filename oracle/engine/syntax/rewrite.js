'use strict';
// Decides whether a source needs rewriting. Few do, and only those pay for loading the parser.

const host = require('../host');
const { HELPER } = require('../natives');
const { GAP, contains } = require('./scan');

/** A name, or a flat pattern of names, at the start of a loop's head. It cannot hold a `yield`. */
const PLAIN_VARIABLE = String.raw`\s*(?:(?:const|let|var)\b\s*)?(?:[\w$]+|[[{][\w$\s,:]*[\]}])`;

/**
 * What transform.js may have to handle: a word, and a pattern to try if the word occurs.
 * The patterns may match too much, never too little.
 */
const SIGNS = [
  ['await', String.raw`\bfor${GAP}await\b`],
  ['async', String.raw`\basync(?![\r\n])${GAP}(?:function${GAP})?\*`],
  ['yield', String.raw`\bfor${GAP}\((?!;|${PLAIN_VARIABLE}(?:\s+(?:of|in)\b|\s*[=;,]))`],
  ['class', String.raw`[gs]et(?<=(?:[{};/\r\n\u2028\u2029]|static)\s*...)\s*?(?:(?!.)|/[/*]|<!--)`],
  ['super', String.raw`\bsuper${GAP}\[`],
  [HELPER, HELPER],
];

const AFTER_ES2019 = /\b(await|class|import|export)\b|\?[.?]|[&|]{2}=|\b\d\w*_|\dn\b/;

const isOldRelease = () => !host.has('es2022_syntax') || !host.has('modern_syntax');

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
  const mustParse = isOldRelease() && AFTER_ES2019.test(source);
  const signs = SIGNS.filter((sign) => contains(source, sign[0]));
  if (!mustParse && signs.length === 0) return source;
  const { text, switches } = remember(['rewrite', isModule, mustParse, source], () =>
    mustParse || signs.some((sign) => new RegExp(sign[1]).test(source))
      ? require('./transform').transform(source, isModule)
      : { text: source, switches: [] },
  );
  if (!switches.every((name) => host.has(name)))
    host.undecided('syntax that is newer than the release is not modelled');
  return text;
}

module.exports = { HELPER, remember, rewrite };
