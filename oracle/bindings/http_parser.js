'use strict';
// The parsers under node:http, and a server's list of them. Node's library builds the rest on these
// (http-client-order, http-server-order, http-chunks, http-abort).

const { isQueued } = require('../core/ticks');
const { schedule } = require('../core/timer-objects');
const host = require('../engine/host');
const library = require('../engine/library');
const { apply } = require('../engine/natives');
const { unmodelled } = require('../engine/unmodelled');
const { setReader } = require('./stream_wrap');

const { newParser, parse } = host.native.http_parser;
const { Buffer } = library.require('buffer');
const { FastBuffer } = library.require('internal/buffer');
const { Error, ObjectAssign } = library.primordials;

/** What http_parser.c reports, and the answer that makes it fail as on too large a head. */
const Event = { BEGIN: 0, URL: 1, STATUS: 2, FIELD: 3, VALUE: 4, HEAD: 5, BODY: 6, END: 7 };
const OVERFLOW = 1;

/** With more fields than this, the library gets them in batches. */
const BATCH = 31;

/** @typedef {[offset: number, hasPaused: boolean, code?: string, reason?: string]} Progress */

/** @param {Progress} progress */
const resultOf = ([bytesParsed, , code, reason]) =>
  code ? ObjectAssign(new Error('Parse Error'), { bytesParsed, code, reason }) : bytesParsed;

/** @type {(text: string, index: number) => string} Takes the blanks off the end of a value. */
function trimField(text, index) {
  let end = text.length;
  while (index % 2 === 1 && (text[end - 1] === ' ' || text[end - 1] === '\t')) end--;
  return text.slice(0, end);
}

/**
 * A server's connections, each with the request that is arriving on it, if one is. `since` is by
 * the program's schedule.
 * @typedef {{ since: number, hasHead: boolean, hasBytes: boolean }} Arrival
 * @type {(list: ConnectionsList) => Map<HTTPParser, Arrival | undefined>}
 */
let arrivalsOf;

/** @type {(parser: HTTPParser) => boolean} For a server's. */
let isBetweenMessages;

class HTTPParser {
  /** @type {any} The library's, as is the next. */
  socket;
  maxHeaderPairs = 0;
  /** @type {ArrayBuffer | undefined} */
  #state;
  #isRequest = false;
  /** @type {ReturnType<typeof arrivalsOf> | undefined} */
  #arrivals;
  /** @type {any} The stream whose data it takes directly. */
  #stream;
  /** @type {Uint8Array | undefined} What that has read, until the library has heard the result. */
  #bytes;
  #url = '';
  #status = '';
  /** @type {string[]} Names and values, in turn. */
  #fields = [];
  #fieldCount = 0;
  #hasFlushed = false;
  #isPaused = false;
  #wasInterrupted = false;

  constructor() {
    host.makeOpaque(this, 'an HTTP parser');
  }

  /** @type {(type: number, _: object, most?: number, leniency?: number, list?: any) => void} */
  initialize(type, _resource, mostHeadBytes, leniency, list) {
    const most = mostHeadBytes || library.facts.options['--max-http-header-size'];
    this.free();
    this.#state = newParser(type, most, leniency, host.has('library_20'));
    this.#isRequest = type === HTTPParser.REQUEST;
    this.#arrivals = list ? arrivalsOf(list) : undefined;
    this.#arrivals?.set(this, { since: schedule.ms, hasHead: false, hasBytes: false });
  }

  /** @type {(slot: number, ...args: unknown[]) => any} */
  #call(slot, ...args) {
    const callback = Reflect.get(this, slot);
    return typeof callback === 'function' ? apply(callback, this, args) : undefined;
  }

  #takeFields() {
    const fields = this.#fields.map(trimField);
    this.#fields = [];
    return fields;
  }

  #flush() {
    if (this.#bytes && (isQueued() || host.hasJobs()))
      host.doubt('the ticks that run between batches of HTTP headers are not modelled');
    this.#call(HTTPParser.kOnHeaders, this.#takeFields(), this.#url);
    this.#url = '';
    this.#hasFlushed = true;
  }

  /** @type {(text: string, isValue: boolean) => number} */
  #addToField(text, isValue) {
    const continues = this.#fields.length > 0 && this.#fields.length % 2 !== +isValue;
    if (!continues && !isValue) {
      const most = this.#isRequest ? this.maxHeaderPairs : 0;
      if (++this.#fieldCount * 2 > most && most > 0) {
        host.doubt('releases differ on a request with more than maxHeadersCount headers');
        if (host.has('library_26')) return OVERFLOW;
      }
      if (this.#fields.length === 2 * BATCH) this.#flush();
    }
    this.#fields.push(continues ? this.#fields.pop() + text : text);
    return 0;
  }

  /** @param {any[]} facts */
  #announceHead([major, minor, method, status, isUpgrade, keepsAlive]) {
    const arrival = this.#arrivals?.get(this);
    if (arrival) arrival.hasHead = true;
    if (this.#hasFlushed) this.#flush();
    const [fields, url] = this.#hasFlushed ? [] : [this.#takeFields(), this.#url];
    const line = this.#isRequest
      ? [method, url, undefined, undefined]
      : [undefined, undefined, status, this.#status];
    this.#fieldCount = 0;
    const { kOnHeadersComplete: slot } = HTTPParser;
    return this.#call(slot, major, minor, fields, ...line, isUpgrade, keepsAlive) | 0;
  }

  /** @type {(event: number, value: any) => number} The answer is for llhttp. */
  #listener = (event, value) => {
    if (!this.#state) unmodelled('freeing an HTTP parser in the middle of its data');
    switch (event) {
      case Event.BEGIN:
        this.#arrivals?.set(this, { since: schedule.ms, hasHead: false, hasBytes: true });
        this.#url = this.#status = '';
        this.#call(HTTPParser.kOnMessageBegin);
        break;
      case Event.URL:
        this.#url += value;
        break;
      case Event.STATUS:
        this.#status += value;
        break;
      case Event.FIELD:
      case Event.VALUE:
        return this.#addToField(value, event === Event.VALUE);
      case Event.HEAD:
        return this.#announceHead(value);
      case Event.BODY:
        this.#call(HTTPParser.kOnBody, new FastBuffer(value));
        break;
      default:
        this.#arrivals?.set(this, undefined);
        this.#fieldCount = 0;
        if (this.#fields.length > 0) this.#flush();
        this.#call(HTTPParser.kOnMessageComplete);
    }
    return 0;
  };

  /** @type {(bytes?: Uint8Array, offset?: number) => Progress} Stops after a piece of a body. */
  #parse(bytes, offset = 0) {
    if (!this.#state || (bytes && (this.#isPaused || this.#wasInterrupted)))
      unmodelled('data for an HTTP parser that is free, paused or has met an exception');
    return parse(this.#state, this.#listener, bytes, offset);
  }

  /** @param {Uint8Array} bytes */
  execute(bytes) {
    if (!ArrayBuffer.isView(bytes)) unmodelled('giving an HTTP parser something other than bytes');
    let progress = this.#parse(bytes);
    while (progress[1]) progress = this.#parse(bytes, progress[0]);
    return resultOf(progress);
  }

  finish() {
    const progress = this.#isPaused || this.#wasInterrupted ? undefined : this.#parse();
    return progress?.[2] && resultOf(progress);
  }

  /**
   * Ticks and promise jobs run after each piece of a body, and after all the bytes. They do not run
   * after a head or the end of a message (http-no-drain-after-request).
   * @param {Uint8Array} bytes
   * @returns {ReturnType<import('../core/handle').Turn>}
   */
  *#read(bytes) {
    /** @type {Progress} */
    let progress = [0, true];
    this.#bytes = bytes;
    while (progress[1]) {
      const threw = yield () => {
        progress = this.#parse(bytes, progress[0]);
        if (!progress[1]) this.#call(HTTPParser.kOnExecute, resultOf(progress));
        if (!progress[1]) this.#bytes = undefined;
      };
      if (threw && progress[1]) return void (this.#wasInterrupted = true);
    }
  }

  /** @param {any} stream */
  consume(stream) {
    setReader((this.#stream = stream), (bytes) => this.#read(bytes));
  }

  unconsume() {
    if (this.#stream) setReader(this.#stream, undefined);
    this.#stream = undefined;
  }

  getCurrentBuffer() {
    const copy = Buffer.alloc(this.#bytes?.length ?? 0);
    copy.set(this.#bytes ?? []);
    return copy;
  }

  pause() {
    this.#isPaused = true;
  }

  resume() {
    this.#isPaused = false;
  }

  remove() {
    this.#arrivals?.delete(this);
    this.#arrivals = undefined;
  }

  /** The library keeps the parser for another connection. What it has seen is to leave no trace. */
  free() {
    this.#state = undefined;
    this.#url = this.#status = '';
    this.#fields = [];
    this.#fieldCount = 0;
    this.#isRequest = this.#hasFlushed = this.#isPaused = this.#wasInterrupted = false;
  }

  close() {
    this.free();
  }

  static {
    isBetweenMessages = (parser) => !parser.#arrivals?.get(parser);
  }

  static REQUEST = 1;
  static RESPONSE = 2;
  static kOnMessageBegin = 0;
  static kOnHeaders = 1;
  static kOnHeadersComplete = 2;
  static kOnBody = 3;
  static kOnMessageComplete = 4;
  static kOnExecute = 5;
  static kOnTimeout = 6;
  static kLenientNone = 0;
  static kLenientAll = 1023;
  static kLenientHeaderValueRelaxed = 1024;
}

/**
 * Node goes through connections in an order that depends on their addresses in memory. It does so
 * to destroy them (http-server-close).
 * @param {HTTPParser[]} parsers
 */
function inAnyOrder(parsers) {
  const open = parsers.filter(({ socket }) => !socket.destroyed);
  return [...open].map(() => {
    let index = 0;
    while (index < open.length - 1 && host.either()) index++;
    return open.splice(index, 1)[0];
  });
}

class ConnectionsList {
  /** @type {ReturnType<typeof arrivalsOf>} */
  #arrivals = new Map();

  constructor() {
    host.makeOpaque(this, "an HTTP server's list of connections");
  }

  static {
    arrivalsOf = (list) => list.#arrivals;
  }

  all() {
    return inAnyOrder([...this.#arrivals.keys()]);
  }

  /** The library spares one whose response is unfinished, so its place does not matter. */
  idle() {
    const idle = [...this.#arrivals].filter(
      ([{ socket }, arrival]) =>
        (!arrival || (!arrival.hasBytes && host.has('silent_connection_is_idle'))) &&
        socket._httpMessage?.finished !== false,
    );
    return inAnyOrder(idle.map(([parser]) => parser));
  }

  /** @type {(headersMs: number, requestMs: number) => HTTPParser[]} */
  expired(headersMs, requestMs) {
    if (requestMs > 0 && headersMs > requestMs) [headersMs, requestMs] = [requestMs, headersMs];
    return [...this.#arrivals].flatMap(([parser, arrival]) => {
      const limit = arrival && ((!arrival.hasHead && headersMs) || requestMs);
      if (!limit) return [];
      host.doubt('the moment at which an HTTP server drops a slow request is not modelled');
      if (schedule.ms - arrival.since < limit) return [];
      arrival.since = Infinity;
      return parser;
    });
  }
}

module.exports = { ConnectionsList, HTTPParser, arrivalsOf, isBetweenMessages };
