'use strict';

const host = require('../internal/host');
const errors = require('../internal/errors');
const { fitToRelease, lazy } = require('../internal/members');
const { callbackify, promisify } = require('../internal/promisify');
const { onlyThese, unmodelled } = require('../internal/unmodelled');

/** @type {(options: object, ...args: unknown[]) => string} */
function formatWithOptions(options, ...args) {
  errors.validateObject(options, 'inspectOptions');
  return require('../internal/format').formatParts(options, args).text;
}

/** @type {(Class: Function, Parent: Function) => void} */
function inherits(Class, Parent) {
  if (Class === undefined || Class === null) throw errors.invalidArgType('ctor', 'Function', Class);
  if (Parent === undefined || Parent === null)
    throw errors.invalidArgType('superCtor', 'Function', Parent);
  if (Parent.prototype === undefined)
    throw errors.invalidArgType('superCtor.prototype', 'Object', undefined);
  Object.defineProperty(Class, 'super_', { value: Parent, writable: true, configurable: true });
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
}

/** @type {Set<unknown>} */
const warnedOf = new Set();

/** @type {(original: Function, message: string, code?: string) => Function} */
function deprecate(original, message, code) {
  if (code !== undefined) errors.validateString(code, 'code');
  /** @type {(this: unknown, ...args: unknown[]) => unknown} */
  function deprecated(...args) {
    if (!warnedOf.has(code ?? deprecated)) {
      warnedOf.add(code ?? deprecated);
      require('../internal/process').emitWarning(message, 'DeprecationWarning', code);
    }
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

function debuglog() {
  if (require('../internal/process').env.NODE_DEBUG) unmodelled('util.debuglog under NODE_DEBUG');
  return Object.assign(() => {}, host.has('debuglog_has_enabled') ? { enabled: false } : {});
}

const util = {
  callbackify,
  debuglog,
  deprecate,
  format: (/** @type {unknown[]} */ ...args) => formatWithOptions({}, ...args),
  formatWithOptions,
  inherits,
  /** @type {(a: unknown, b: unknown, options?: unknown) => boolean} */
  isDeepStrictEqual(a, b, options = undefined) {
    if (options) unmodelled('util.isDeepStrictEqual with options');
    return require('../internal/deep-equal').isDeepEqual(a, b, true);
  },
  promisify,
};

lazy(util, 'aborted', () => require('../internal/abort').aborted);
lazy(util, 'inspect', () => require('../internal/inspect').inspect);
lazy(util, 'types', () => fitToRelease(require('./util/types'), 'util.types'));
lazy(util, 'TextDecoder', () => require('../internal/text-coding').TextDecoder);
lazy(util, 'TextEncoder', () => require('../internal/text-coding').TextEncoder);

module.exports = onlyThese(util, 'util');
