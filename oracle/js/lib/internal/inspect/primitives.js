'use strict';
// How inspect writes primitive values and property keys.

const host = require('../host');

/** @type {Record<string, string>} */
const SHORT_ESCAPES = {
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\f': 'f',
  '\r': 'r',
  '\\': '\\',
  "'": "'",
};

/** @param {string} character */
function escapeOne(character) {
  const code = character.charCodeAt(0).toString(16);
  if (code.length === 4) return `\\u${code}`;
  return `\\${SHORT_ESCAPES[character] ?? `x${code.toUpperCase().padStart(2, '0')}`}`;
}

/**
 * In the first kind of quotes that the text does not hold.
 * @param {string} text
 */
function quote(text) {
  const marks = text.includes('${') ? ["'", '"'] : ["'", '"', '`'];
  const mark = marks.find((candidate) => !text.includes(candidate)) ?? "'";
  const special = mark === "'" ? /[\p{Cc}\p{Cs}\\']/gu : /[\p{Cc}\p{Cs}\\]/gu;
  return mark + text.replace(special, escapeOne) + mark;
}

/**
 * @param {number} count
 * @param {string} noun
 */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * @param {import('../inspect').Context} context
 * @param {string} whole
 */
function formatString(context, whole) {
  const text = whole.slice(0, context.maxStringLength ?? Infinity);
  const cut = whole.length - text.length;
  const tooLong = text.length > 16 && text.length > context.breakLength - context.indentation - 4;
  const lines = tooLong ? text.split(/(?<=\n)/) : [text];
  const quoted = lines.map(quote).join(` +\n${' '.repeat(context.indentation + 2)}`);
  return cut > 0 ? `${quoted}... ${plural(cut, 'more character')}` : quoted;
}

/**
 * @param {import('../inspect').Context} context
 * @param {unknown} value
 */
function formatPrimitive(context, value) {
  if (typeof value === 'string') return formatString(context, value);
  if (typeof value === 'bigint') return `${value}n`;
  return Object.is(value, -0) ? '-0' : String(value);
}

/**
 * @param {string | symbol} key
 * @param {boolean} enumerable
 */
function formatKey(key, enumerable) {
  if (typeof key === 'symbol') {
    return enumerable && host.has('inspect_bare_symbol_keys') ? String(key) : `[${String(key)}]`;
  }
  if (key === '__proto__') return "['__proto__']";
  if (!enumerable) return `[${key}]`;
  return /^[a-zA-Z_]\w*$/.test(key) ? key : quote(key);
}

module.exports = { formatKey, formatPrimitive, plural };
