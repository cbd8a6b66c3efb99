'use strict';
// TextEncoder and TextDecoder, for UTF-8.

const host = require('./host');
const { StringDecoder } = require('../node/string_decoder');
const { setTag } = require('./members');
const { markOpaque } = require('./opaque');
const { lacks, unmodelled } = require('./unmodelled');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return new Uint8Array(host.encodeUtf8(`${text}`));
  }
}

class TextDecoder {
  #decoder = new StringDecoder();
  #started = false;

  /**
   * @param {string} [label]
   * @param {{ fatal?: boolean, ignoreBOM?: boolean } | null} [options]
   */
  constructor(label = 'utf-8', options = null) {
    if (!/^utf-?8$/i.test(`${label}`.trim())) unmodelled(`TextDecoder for ${label}`);
    this.encoding = 'utf-8';
    this.fatal = Boolean(options?.fatal);
    this.ignoreBOM = Boolean(options?.ignoreBOM);
  }

  /**
   * @param {ArrayBufferView | ArrayBuffer} [input]
   * @param {{ stream?: boolean } | null} [options]
   */
  decode(input = new Uint8Array(0), options = null) {
    const view = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
    if (!ArrayBuffer.isView(view)) unmodelled('decoding something other than bytes');
    const streaming = Boolean(options?.stream);
    const text = streaming ? this.#decoder.write(view) : this.#decoder.end(view);
    if (this.fatal && text.includes('\ufffd')) unmodelled('a fatal TextDecoder on malformed text');
    const keepMark = this.#started || this.ignoreBOM;
    this.#started = streaming && (this.#started || text !== '');
    return keepMark ? text : text.replace(/^\ufeff/, '');
  }
}

for (const Class of [TextEncoder, TextDecoder]) {
  setTag(Class);
  markOpaque(Class.prototype, `a ${Class.name}`);
}
lacks(TextEncoder.prototype, 'TextEncoder', 'encodeInto');

module.exports = { TextDecoder, TextEncoder };
