'use strict';
// Node's character encodings.

const host = require('../host');

/**
 * @typedef {object} Codec
 * @property {string} name
 * @property {(text: string) => Uint8Array} encode
 * @property {(bytes: Uint8Array) => string} decode
 */

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** @param {Uint8Array | Uint16Array} units */
function fromUnits(units) {
  let text = '';
  for (let i = 0; i < units.length; i += 4096) {
    text += String.fromCharCode(...units.subarray(i, i + 4096));
  }
  return text;
}

/**
 * @template {Uint8Array | Uint16Array} T
 * @param {string} text
 * @param {T} units
 */
function intoUnits(text, units) {
  for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
  return units;
}

/** @param {string} text */
const encodeLatin1 = (text) => intoUnits(text, new Uint8Array(text.length));

/**
 * Reads both alphabets, skips anything else, and stops at padding.
 * @param {string} text
 */
function encodeBase64(text) {
  const digits = text.split('=')[0].replaceAll('-', '+').replaceAll('_', '/');
  const bytes = [];
  let bits = 0;
  let count = 0;
  for (const digit of digits.replace(/[^A-Za-z0-9+/]/g, '')) {
    bits = (bits << 6) | `${DIGITS}+/`.indexOf(digit);
    count += 6;
    if (count >= 8) bytes.push(bits >> (count -= 8));
  }
  return new Uint8Array(bytes);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} alphabet
 */
function decodeBase64(bytes, alphabet) {
  const digits = [];
  for (let bit = 0; bit < bytes.length * 8; bit += 6) {
    const pair = (bytes[bit >> 3] << 8) | (bytes[(bit >> 3) + 1] ?? 0);
    digits.push(alphabet[(pair >> (10 - (bit & 7))) & 63]);
  }
  return digits.join('');
}

/** @type {Record<string, Omit<Codec, 'name'>>} */
const codecs = {
  utf8: { encode: (text) => new Uint8Array(host.encodeUtf8(text)), decode: host.decodeUtf8 },
  latin1: { encode: encodeLatin1, decode: fromUnits },
  ascii: {
    encode: encodeLatin1,
    decode: (bytes) => fromUnits(new Uint8Array(bytes).map((b) => b & 127)),
  },
  utf16le: {
    encode: (text) => new Uint8Array(intoUnits(text, new Uint16Array(text.length)).buffer),
    decode: (bytes) =>
      fromUnits(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
  },
  hex: {
    encode: (text) =>
      Uint8Array.from(text.match(/[\da-f]{2}/giy) ?? [], (pair) => parseInt(pair, 16)),
    decode: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
  },
  base64: {
    encode: encodeBase64,
    decode: (bytes) =>
      decodeBase64(bytes, `${DIGITS}+/`).padEnd(Math.ceil(bytes.length / 3) * 4, '='),
  },
  base64url: { encode: encodeBase64, decode: (bytes) => decodeBase64(bytes, `${DIGITS}-_`) },
};

const ALIASES = new Map([
  ['utf-8', 'utf8'],
  ['binary', 'latin1'],
  ['ucs2', 'utf16le'],
  ['ucs-2', 'utf16le'],
  ['utf-16le', 'utf16le'],
]);

/**
 * @param {unknown} encoding
 * @returns {Codec | undefined}
 */
function findCodec(encoding = 'utf8') {
  const given = `${encoding}`.toLowerCase();
  const name = ALIASES.get(given) ?? given;
  if (name === 'base64url' && !host.has('base64url_encoding')) return undefined;
  return Object.hasOwn(codecs, name) ? { name, ...codecs[name] } : undefined;
}

/** @param {unknown} [encoding] */
function codecOf(encoding) {
  const codec = findCodec(encoding);
  if (codec === undefined) throw require('../errors').unknownEncoding(encoding);
  return codec;
}

/**
 * How many bytes at the end begin a UTF-8 character that is not complete.
 * @param {Uint8Array} bytes
 */
function incompleteUtf8(bytes) {
  for (let count = 1; count <= Math.min(3, bytes.length); count++) {
    const ones = Math.clz32(~bytes[bytes.length - count] << 24);
    if (ones !== 1) return ones > count && ones <= 4 ? count : 0;
  }
  return 0;
}

/** @param {ArrayBufferView} view */
const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

module.exports = { bytesOf, codecOf, findCodec, incompleteUtf8 };
