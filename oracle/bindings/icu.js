'use strict';
// What TextDecoder takes from ICU, for UTF-8 and UTF-16LE. Well-formed text is cut as StringDecoder
// cuts it. icu.c has the width of a text.

const host = require('../engine/host');
const { primordials } = require('../engine/library');
const { unmodelled } = require('../engine/unmodelled');
const { internalBinding } = require('./index');

const { RegExpPrototypeExec: match, StringPrototypeSlice: slice, Uint8Array } = primordials;
const { decode, flush, kBufferedBytes, kEncodingField, kSize } = internalBinding('string_decoder');
const { latin1Slice } = host.native.buffer;

const Flag = { FLUSH: 1, FATAL: 2, KEEPS_MARK: 4 };
const [UTF8, UTF16] = [1, 3];

/** Starts of UTF-8 that nothing can complete. ICU gives up on them sooner than StringDecoder. */
const HOPELESS =
  /^([\xc0\xc1\xf5-\xff]|\xe0[^\xa0-\xbf]|\xed[^\x80-\x9f]|\xf0[^\x90-\xbf]|\xf4[^\x80-\x8f])/;

/** @type {Record<string, (...args: any[]) => unknown>} */
module.exports = {
  getConverter(name, flags) {
    if (name !== 'utf-8' && name !== 'utf-16le') unmodelled(`decoding ${name}`);
    const state = new Uint8Array(kSize);
    state[kEncodingField] = name === 'utf-8' ? UTF8 : UTF16;
    return host.makeOpaque({ state, flags, hasBegun: false }, "a TextDecoder's converter");
  },

  decode(converter, input, callFlags) {
    const { state, flags, hasBegun } = converter;
    let text = decode(state, require('./encoding_binding').checkInput(input));
    const held = latin1Slice(state, 0, state[kBufferedBytes]);
    const isLast = callFlags & Flag.FLUSH;
    if (isLast) text += flush(state);
    const isUnknown =
      state[kEncodingField] === UTF16
        ? match(/\p{Surrogate}/u, text) || (isLast && held)
        : (!isLast && match(HOPELESS, held)) || (flags & Flag.FATAL && match(/\ufffd/, text));
    if (isUnknown) unmodelled('decoding malformed text in pieces, or in UTF-16');
    converter.hasBegun = !isLast && (hasBegun || text !== '');
    return text[0] === '\ufeff' && !hasBegun && !(flags & Flag.KEEPS_MARK) ? slice(text, 1) : text;
  },

  toASCII: (name) => require('./url').toASCII(name),
};
