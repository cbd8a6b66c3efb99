'use strict';
// TextEncoder, and the short cuts of TextDecoder. Node 18 has these in the binding `buffer`.

const host = require('../engine/host');
const { primordials } = require('../engine/library');
const { unmodelled } = require('../engine/unmodelled');
const { codedError, internalBinding } = require('./index');

const { isAnyArrayBuffer } = internalBinding('types');
const { ArrayBufferIsView, RegExpPrototypeExec: match, TypeError, Uint8Array } = primordials;
const { isUtf8, latin1Slice, utf8Slice, utf8Write } = host.native.buffer;

const encodeIntoResults = new Uint32Array(2);

/** @param {unknown} input */
const checkInput = (input) =>
  ArrayBufferIsView(input) || isAnyArrayBuffer(input) ? input : unmodelled('decoding a non-buffer');

/**
 * Releases differ on the bytes in which Windows-1252 is not Latin-1, and on a leading 0xFF.
 * @param {unknown} input
 */
function decodeLatin1(input) {
  const text = latin1Slice(checkInput(input));
  return match(/^\xff|[\x80-\x9f]/, text) ? unmodelled('decoding Windows-1252') : text;
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const functions = {
  decodeUTF8(input, keepsMark, isFatal) {
    const text = utf8Slice(checkInput(input));
    if (isFatal && !isUtf8(input)) {
      const message = 'The encoded data was not valid for encoding utf-8';
      throw codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
    }
    const dropsMark = text[0] === '\ufeff' && keepsMark !== true;
    return dropsMark ? primordials.StringPrototypeSlice(text, 1) : text;
  },

  encodeInto(text, target, results = encodeIntoResults) {
    results[1] = utf8Write(target, text);
    results[0] = utf8Slice(target, 0, results[1]).length;
  },

  encodeUtf8String: (text) => new Uint8Array(host.encodeUtf8(text)),
  toASCII: (name) => require('./url').toASCII(name),
};

module.exports = {
  ...functions,
  checkInput,
  decodeLatin1,
  decodeWindows1252: decodeLatin1,
  encodeIntoResults,
};
