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
 * Tries a pattern only where a word occurs, and inserts something wherever it matches.
 * @param {string} text
 * @param {string} word
 * @param {RegExp} pattern It must be sticky.
 * @param {(at: number) => string} insertion
 */
function insertAtWord(text, word, pattern, insertion) {
  let result = '';
  let copied = 0;
  for (let at = indexOf(text, word, 0); at >= 0; at = indexOf(text, word, at + 1)) {
    pattern.lastIndex = at;
    if (pattern.test(text)) result += text.slice(copied, (copied = at)) + insertion(at);
  }
  pattern.lastIndex = 0;
  return result ? result + text.slice(copied) : text;
}

module.exports = { GAP, contains, insertAtWord };
