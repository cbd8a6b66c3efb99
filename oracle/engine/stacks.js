'use strict';
// The `stack` of errors. V8's text cannot be known, so every error has one accessor in its place.

const host = require('./host');
const { isError } = require('./intrinsics');
const { withUnknownMessage } = require('./members');
const { apply, define, defineProperty, toObject } = require('./natives');
const { unmodelled } = require('./unmodelled');

const STACK = 'the stack of an error';
const { toString } = Error.prototype;

/** The files of Node's library that show a stack. Others read one only to make V8 format it. */
const SHOWS_STACK = /^node:internal\/(util\/inspect|console\/|process\/warning)/;

/** What assert is given when it looks for the source of a call that failed. */
const NO_SOURCE = [{ getFileName() {}, getLineNumber: () => 0, getColumnNumber: () => 0 }];

const stacks = {
  /** @type {{ has(error: object): boolean } | undefined} Those whose frames the library wants. */
  wantFrames: undefined,
  /** @type {unknown} What Node leaves in Error.prepareStackTrace. */
  formatter: undefined,
  /** The next AssertionError would quote the program's source. */
  quotesSource: false,
  isAccessor: (/** @type {unknown} */ getter) => getter === accessor.get,
};

const accessor = {
  __proto__: null,
  configurable: true,
  enumerable: false,

  /** @this {object} */
  get() {
    if (stacks.wantFrames?.has(this)) {
      stacks.quotesSource = true;
      return NO_SOURCE;
    }
    if (Reflect.get(Error, 'prepareStackTrace') !== stacks.formatter)
      unmodelled('Error.prepareStackTrace');
    const isShown = host.isProgramCall() || SHOWS_STACK.test(host.callingFile());
    if (!isShown) return 'Error\n    at node:';
    const heading = apply(toString, this, []);
    if (host.isUnseen()) return `${heading}\n    at node:`;
    host.doubt(`${STACK} is not modelled`);
    return `${heading}\n    at ${host.vary(STACK) ? 'f (/a.js:1:1)\n    at node:' : '/b:22:3'}`;
  },

  /** @type {(this: object, value: unknown) => void} What the library stores comes of a stack. */
  set(value) {
    if (host.isProgramCall()) define(this, 'stack', value);
  },
};

/** @type {(target: any, above: unknown) => void} */
const captureStackTrace = (target, _above) => {
  if (toObject(target) !== target || !defineProperty(target, 'stack', accessor))
    throw withUnknownMessage(new TypeError(), 'an error of captureStackTrace');
  if (stacks.quotesSource && isError(target)) {
    stacks.quotesSource = false;
    withUnknownMessage(target, 'a failed assert.ok()');
  }
};

host.guardStacks(
  ...[accessor.get, accessor.set, Error, EvalError, RangeError, ReferenceError, SyntaxError],
  ...[TypeError, URIError, AggregateError],
);
define(Error, 'captureStackTrace', captureStackTrace);
Object.assign(Error, { stackTraceLimit: 10 });

module.exports = stacks;
