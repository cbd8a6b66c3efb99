'use strict';
// Searches of a program's source. Every source goes through a dozen, and QuickJS is slow at
// them: it starts its matcher anew at each character, even if a pattern begins with a literal.

/** @type {{ indexOf(text: string, word: string, from: number): number }} From host_text.c */
const { indexOf } = /** @type {any} */ (require('../host'));

/** A pattern for white space and comments. Each matches in one way only, so a failure is quick. */
const GAP = String.raw`(?:\s|/\*[^*]*\*+(?:[^*/][^*]*\*+)*/|(?://|<!--|-->).*(?!.))*`;

/** @type {(text: string, word: string) => boolean} */
const contains = (text, word) => indexOf(text, word, 0) >= 0;

/**
 * Tries a pattern only where a word occurs.
 * @param {string} text
 * @param {string} word
 * @param {RegExp} pattern It must be sticky.
 */
function matchesAtWord(text, word, pattern) {
  let at = indexOf(text, word, 0);
  for (; at >= 0; at = indexOf(text, word, at + 1)) {
    pattern.lastIndex = at;
    if (pattern.test(text)) break;
  }
  pattern.lastIndex = 0;
  return at >= 0;
}

module.exports = { GAP, contains, indexOf, matchesAtWord };
