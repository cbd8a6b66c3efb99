'use strict';
// Searches of a program's source. Every source goes through some twenty, and QuickJS is slow at
// them: it starts its matcher anew at each character, even if a pattern begins with a literal.

/** @type {{ indexOf(text: string, word: string, from: number): number }} From host_text.c */
const { indexOf } = /** @type {any} */ (require('../host'));

/** @type {(text: string, word: string) => boolean} */
const contains = (text, word) => indexOf(text, word, 0) >= 0;

/**
 * Tries a pattern only where a word occurs.
 * @param {string} text
 * @param {string} word
 * @param {RegExp} pattern It must be sticky.
 * @param {number} [from]
 * @returns {number} The first such place at which it matches, or -1.
 */
function matchAtWord(text, word, pattern, from = 0) {
  let at = indexOf(text, word, from);
  for (; at >= 0; at = indexOf(text, word, at + 1)) {
    pattern.lastIndex = at;
    if (pattern.test(text)) break;
  }
  pattern.lastIndex = 0;
  return at;
}

module.exports = { contains, indexOf, matchAtWord };
