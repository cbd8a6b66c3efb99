'use strict';
// The head of an outgoing message: its fields, and what they mean for the body and the connection.

const host = require('../host');
const { unmodelled } = require('../unmodelled');
const { setHiddenTimer } = require('./clock');
const { FIELD_VALUE, TOKEN } = require('./parser');

/** @typedef {[name: string, value: unknown]} Field */

/**
 * @param {any} name
 * @param {any} value
 */
function checkField(name, value) {
  const valid = typeof name === 'string' && TOKEN.test(name) && FIELD_VALUE.test(value);
  if (!valid || value === undefined) unmodelled(`the invalid header ${String(name)}`);
  if (/^(expect|trailer)$/i.test(name)) unmodelled(`the header ${name}`);
}

/**
 * @param {any} headers An object, a list of pairs, or names and values by turns.
 * @returns {Field[]}
 */
function toFields(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {});
  if (Array.isArray(headers[0])) return headers;
  return headers.flatMap((name, i) =>
    i % 2 ? [] : [/** @type {Field} */ ([name, headers[i + 1]])],
  );
}

/** Two dates that differ in every part. */
const DATES = ['Thu, 01 Jan 2026 00:00:00 GMT', 'Sat, 23 Oct 2027 19:48:57 GMT'];

function currentDate() {
  setHiddenTimer();
  return DATES[host.vary('the Date header')];
}

class Head {
  /** @type {Map<string, Field> | undefined} What setHeader() has stored. */
  stored;
  /** @type {string | undefined} Once rendered, the head is fixed. */
  text;
  hasBody = true;
  chunked = false;
  /** Whether a body of unknown length may be sent in chunks. */
  mayChunk = true;
  /** @type {number | undefined} Known if end() brings the whole body. */
  bodyLength;
  /** Whether the message ends the connection. */
  last = false;
  /** Milliseconds for the Keep-Alive header, or 0. */
  idleHint = 0;

  /**
   * @param {any} message
   * @param {string} firstLine
   * @param {Field[]} [given] By default, the stored fields.
   */
  render(message, firstLine, given = [...(this.stored?.values() ?? [])]) {
    const fields = given.flatMap(([name, value]) => {
      checkField(name, value);
      if (!Array.isArray(value)) return [[name, value]];
      return /^cookie$/i.test(name)
        ? [[name, value.join('; ')]]
        : value.map((each) => [name, each]);
    });
    const named = new Map(fields.map(([name, value]) => [name.toLowerCase(), String(value)]));
    if (message.sendDate && !named.has('date')) fields.push(['Date', currentDate()]);
    this.chunked = /\bchunked\b/i.test(named.get('transfer-encoding') ?? '');
    if (this.chunked && !this.hasBody) unmodelled('chunked encoding on a message with no body');
    fields.push(...this.connectionFields(message, named), ...this.framingFields(named));
    const lines = fields.map(([name, value]) => `${name}: ${value}\r\n`);
    this.text = `${firstLine}\r\n${lines.join('')}\r\n`;
  }

  /**
   * @param {any} message
   * @param {Map<string, string>} named
   */
  connectionFields(message, named) {
    const given = named.get('connection');
    if (given !== undefined) {
      if (/\bclose\b/i.test(given)) this.last = true;
      else message.shouldKeepAlive = true;
      return [];
    }
    const delimited = named.has('content-length') || this.mayChunk || message.agent;
    this.last = !(message.shouldKeepAlive && delimited);
    const fields = [['Connection', this.last ? 'close' : 'keep-alive']];
    if (this.last || !this.idleHint || named.has('keep-alive')) return fields;
    return [...fields, ['Keep-Alive', `timeout=${Math.floor(this.idleHint / 1000)}`]];
  }

  /** @param {Map<string, string>} named */
  framingFields(named) {
    if (named.has('content-length') || named.has('transfer-encoding') || !this.hasBody) return [];
    if (!this.mayChunk) {
      this.last = true;
      return [];
    }
    this.chunked = this.bodyLength === undefined;
    return [this.chunked ? ['Transfer-Encoding', 'chunked'] : ['Content-Length', this.bodyLength]];
  }
}

module.exports = { Head, checkField, toFields };
