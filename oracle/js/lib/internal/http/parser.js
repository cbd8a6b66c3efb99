'use strict';
// Splits the bytes of well-formed HTTP/1 messages into heads and pieces of body, as llhttp does.

const { Buffer } = require('../../node/buffer');
const { unmodelled } = require('../unmodelled');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const FIELD_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;
const REQUEST_LINE =
  /^(GET|HEAD|POST|PUT|DELETE|PATCH|OPTIONS|TRACE) ([/*][!-~]*) HTTP\/1\.([01])$/;
const STATUS_LINE = /^HTTP\/1\.([01]) ([2-9]\d\d)(?: ([\t\x20-\x7e]*))?$/;
/** Half of Node's limit, which it counts in a way of its own. */
const LONGEST_HEAD = 8192;

/**
 * @typedef {object} Head
 * @property {object} line The members that the first line gives to an IncomingMessage.
 * @property {string[]} rawHeaders
 * @property {boolean} keepAlive
 */

/** @typedef {{ head?: Head, body?: Uint8Array, complete?: true }} Part */

const malformed = () => unmodelled('a malformed or unusual HTTP message');

class Parser {
  /** @type {'head' | 'body' | 'until EOF' | 'size' | 'chunk' | 'chunk end' | 'trailer' | 'over'} */
  state = 'head';
  /** What has arrived and is not yet parsed, a character to a byte. */
  rest = '';
  /** @type {string[]} Of the head so far. */
  lines = [];
  remaining = 0;
  keepAlive = false;

  /** @param {string} [method] For responses, that of the request. Left out for requests. */
  constructor(method) {
    this.method = method;
  }

  get betweenMessages() {
    const atStart = this.state === 'head' && this.rest === '' && this.lines.length === 0;
    return atStart || this.state === 'over';
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {Generator<Part, void>}
   */
  *feed(bytes) {
    this.rest += Buffer.from(bytes).toString('latin1');
    while (this.rest !== '') {
      if (this.state === 'over') malformed();
      if (['body', 'chunk', 'until EOF'].includes(this.state)) {
        yield* this.takeBody();
        continue;
      }
      const length = this.rest.indexOf('\r\n');
      const line = length < 0 ? this.rest.replace(/\r$/, '') : this.rest.slice(0, length);
      if (!FIELD_VALUE.test(line)) malformed();
      if (length < 0) return this.checkUnfinished(line);
      this.rest = this.rest.slice(length + 2);
      yield* this.takeLine(line);
    }
    return undefined;
  }

  /**
   * llhttp rejects a line at its first wrong byte, so only a plain beginning may wait for more.
   * @param {string} start
   */
  checkUnfinished(start) {
    const header = this.state === 'head' && this.lines.length > 0;
    if (!(header && /^[\w-]*(: .*)?$/.test(start))) unmodelled('an HTTP message cut within a line');
  }

  /** @returns {Generator<Part, void>} */
  *takeBody() {
    const text = this.rest.slice(0, this.remaining);
    this.rest = this.rest.slice(text.length);
    this.remaining -= text.length;
    yield { body: Buffer.from(text, 'latin1') };
    if (this.remaining > 0) return;
    if (this.state === 'chunk') this.state = 'chunk end';
    else yield this.complete();
  }

  /**
   * @param {string} line
   * @returns {Generator<Part, void>}
   */
  *takeLine(line) {
    if (this.state === 'size') {
      this.remaining = /^[\da-f]{1,8}$/i.test(line) ? Number.parseInt(line, 16) : malformed();
      this.state = this.remaining > 0 ? 'chunk' : 'trailer';
    } else if (this.state !== 'head') {
      if (line !== '') unmodelled('an HTTP trailer or a malformed chunk');
      if (this.state === 'trailer') yield this.complete();
      else this.state = 'size';
    } else if (line !== '') {
      this.checkHeadLine(line);
      this.lines.push(line);
    } else {
      yield { head: this.takeHead() };
      if (this.remaining === 0) yield this.complete();
    }
  }

  /** @param {string} line */
  checkHeadLine(line) {
    const first = this.method ? STATUS_LINE : REQUEST_LINE;
    const name = line.slice(0, Math.max(line.indexOf(':'), 0));
    if (!(this.lines.length === 0 ? first.test(line) : TOKEN.test(name))) malformed();
    if (/^(upgrade|expect|te|proxy-connection)$/i.test(name)) unmodelled(`the header ${name}`);
  }

  /** @returns {Head} */
  takeHead() {
    if (this.lines.length === 0 || this.lines.join().length > LONGEST_HEAD) malformed();
    const [first, ...fields] = this.lines.splice(0);
    const pairs = fields.map((field) => /^(.*?):[ \t]*(.*?)[ \t]*$/.exec(field)?.slice(1) ?? []);
    /** @param {string} wanted */
    const valuesOf = (wanted) =>
      pairs
        .filter(([name]) => name.toLowerCase() === wanted)
        .map(([, value]) => value.toLowerCase());
    const line = this.readFirstLine(first);
    const connection = valuesOf('connection').join();
    if (!['', 'close', 'keep-alive'].includes(connection)) malformed();
    if (!this.method && line.httpVersionMinor > 0 && valuesOf('host').length === 0) malformed();
    const [lengths, codings] = [valuesOf('content-length'), valuesOf('transfer-encoding')];
    const noContent = line.statusCode === 204 || line.statusCode === 304;
    this.expectBody(lengths, codings, noContent || this.method === 'HEAD');
    const persists =
      line.httpVersionMinor > 0 ? connection !== 'close' : connection === 'keep-alive';
    // A response to HEAD counts as one that lasts until the end of the stream, unless it is framed.
    const delimited = !this.method || noContent || lengths.length + codings.length > 0;
    this.keepAlive = persists && delimited;
    return { line, rawHeaders: pairs.flat(), keepAlive: this.keepAlive };
  }

  /**
   * @param {string} text
   * @returns {{ httpVersionMinor: number, statusCode?: number, [member: string]: unknown }}
   */
  readFirstLine(text) {
    const [, ...words] = (this.method ? STATUS_LINE : REQUEST_LINE).exec(text) ?? [];
    const minor = Number(this.method ? words[0] : words[2]);
    const version = { httpVersionMajor: 1, httpVersionMinor: minor, httpVersion: `1.${minor}` };
    if (!this.method) return { ...version, method: words[0], url: words[1] };
    return { ...version, statusCode: Number(words[1]), statusMessage: words[2] ?? '' };
  }

  /**
   * @param {string[]} lengths
   * @param {string[]} codings
   * @param {boolean} bodiless
   */
  expectBody(lengths, codings, bodiless) {
    const [framing, ...others] = [...lengths, ...codings];
    const valid = lengths.length > 0 ? /^\d{1,15}$/ : /^chunked$/;
    if (others.length > 0 || (framing !== undefined && !valid.test(framing))) malformed();
    if (bodiless || (framing === undefined && !this.method)) {
      this.remaining = 0;
    } else if (lengths.length > 0) {
      this.state = 'body';
      this.remaining = Number(framing);
    } else {
      this.state = framing ? 'size' : 'until EOF';
      this.remaining = Infinity;
    }
  }

  /** @returns {Part} */
  complete() {
    this.state = this.keepAlive && !this.method ? 'head' : 'over';
    return { complete: true };
  }
}

module.exports = { FIELD_VALUE, Parser, TOKEN };
