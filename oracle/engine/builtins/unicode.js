'use strict';
// Each build of Node has the Unicode version of its ICU, and QuickJS has one of its own.

const host = require('../host');
const { unmodelled } = require('../unmodelled');
const { apply, getOwnPropertyDescriptor, intercept, isSameClass } = require('../natives');

/** @typedef {import('../natives').Interceptor} Interceptor */

/** Covers all that gained a case, a decomposition or a combining class in Unicode 13 to 17. */
const RECENT = [
  [0x19b, 0x19b], [0x264, 0x264], [0x897, 0x8d2], [0xc3c, 0xc3c], [0x1715, 0x1715],
  [0x1abf, 0x1aff], [0x1c89, 0x1c8a], [0x1dfa, 0x1dfa], [0x2c2f, 0x2c2f], [0x2c5f, 0x2c5f],
  [0xa7c0, 0xa7f6], [0xa82c, 0xa82c], [0xab69, 0xab69], [0x10570, 0x1ccff], [0x1e000, 0x1e8ff],
  [0x1fbf0, 0x1fbf9],
];

const BEYOND_ASCII = /[^\0-\x7f]/;
const { exec } = RegExp.prototype;
/** @type {any} */
const sourceOf = getOwnPropertyDescriptor(RegExp.prototype, 'source')?.get;

/** @param {string} text */
const isAscii = (text) => apply(exec, BEYOND_ASCII, [text]) === null;

/**
 * A change of case, or normalization.
 * @type {Interceptor}
 */
function convert(native, self, args) {
  if (self === undefined || self === null) return apply(native, self, args);
  const text = `${self}`;
  if (native.name.startsWith('toLocale') && args[0] !== undefined && !/^en\b/.test(args[0]))
    unmodelled('the letter case of a locale');
  for (const character of isAscii(text) ? '' : text) {
    const code = character.codePointAt(0) ?? 0;
    if (RECENT.some(([first, last]) => code >= first && code <= last))
      unmodelled('converting a character from a recent version of Unicode');
  }
  return apply(native, text, args);
}

/** Every version changes the properties of old characters too. This slows each match. */
function watchProperties() {
  intercept(RegExp.prototype, 'exec', (native, self, args) => {
    if (!isSameClass(self, BEYOND_ASCII)) return apply(native, self, args);
    const text = `${args[0]}`;
    const source = apply(sourceOf, self, []);
    if ((source.includes('\\p{') || source.includes('\\P{')) && !isAscii(text))
      host.doubt('the program may depend on the version of Unicode in a regular expression');
    return apply(native, self, [text]);
  });
}

module.exports = { convert, watchProperties };
