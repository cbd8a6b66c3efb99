'use strict';
// Errors with a `code`, worded as Node words them, and the argument checks that throw them.

/** @typedef {Error & { code: string, [detail: string]: unknown }} CodedError */

/** @this {CodedError} */
function toString() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/**
 * Makes members of an error undecided where the switch is off.
 * @type {(switchName: string, error: Error, members: string) => void}
 */
function hideUnless(switchName, error, members) {
  if (require('./host').has(switchName)) return;
  require('./unmodelled').lacks(error, 'on this release, error', members);
}

/**
 * @param {ErrorConstructor} Type
 * @param {string} code
 * @param {string} message
 * @returns {CodedError}
 */
function codedError(Type, code, message) {
  const error = new Type(message);
  hideUnless('errors_modern', error, 'name message toJSON');
  Object.defineProperty(error, 'toString', { value: toString, writable: true, configurable: true });
  return Object.assign(/** @type {CodedError} */ (error), { code });
}

class AbortError extends Error {
  /**
   * @param {string} [message]
   * @param {{ cause?: unknown }} [options]
   */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/**
 * @param {unknown} value
 * @param {object} [options]
 * @returns {string}
 */
const show = (value, options) => require('./inspect').inspect(value, options);

/**
 * @param {string} text
 * @param {number} limit
 * @param {number} keep
 */
const shorten = (text, limit, keep) => (text.length > limit ? `${text.slice(0, keep)}...` : text);

/**
 * The text after "Received" in a type error.
 * @param {any} value
 */
function describe(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const name = value.constructor?.name;
    return name ? `an instance of ${name}` : show(value, { depth: -1 });
  }
  if (typeof value === 'string' && require('./host').has('type_error_shortens_before_quoting')) {
    return `type string (${show(shorten(value, 28, 25))})`;
  }
  return `type ${typeof value} (${shorten(show(value), 28, 25)})`;
}

/** @param {string[]} items */
function either(items) {
  if (items.length < 3) return items.join(' or ');
  return `${items.slice(0, -1).join(', ')}, or ${items[items.length - 1]}`;
}

const TYPE_NAME = /^(string|[fF]unction|number|[oO]bject|boolean|bigint|symbol)$/;
const CLASS_NAME = /^[A-Z][a-zA-Z0-9]*$/;

/** @param {string[]} expected */
function describeExpected(expected) {
  let types = expected.filter((e) => TYPE_NAME.test(e)).map((e) => e.toLowerCase());
  const rest = expected.filter((e) => !TYPE_NAME.test(e));
  const classes = rest.filter((e) => CLASS_NAME.test(e));
  const others = rest.filter((e) => !CLASS_NAME.test(e));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((e) => e !== 'object');
    classes.push('Object');
  }
  const parts = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? 'one ' : ''}of type ${either(types)}`);
  if (classes.length > 0) parts.push(`an instance of ${either(classes)}`);
  if (others.length > 1) parts.push(`one of ${either(others)}`);
  if (others.length === 1) parts.push(`${/[A-Z]/.test(others[0]) ? 'an ' : ''}${others[0]}`);
  return parts.join(' or ');
}

/** @param {string} name */
const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/**
 * @param {string} name
 * @param {string | string[]} expected Names of types and classes.
 * @param {unknown} actual
 */
function invalidArgType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const wanted = describeExpected([expected].flat());
  const message = `The ${subject} must be ${wanted}. Received ${describe(actual)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} [reason]
 */
function invalidArgValue(name, value, reason = 'is invalid') {
  const received = shorten(show(value), 128, 128);
  const message = `The ${roleOf(name)} '${name}' ${reason}. Received ${received}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
}

/**
 * @param {string} name
 * @param {string} range
 * @param {unknown} value
 */
function outOfRange(name, range, value) {
  const large = Number.isInteger(value) && Math.abs(Number(value)) > 2 ** 32;
  const received = large ? String(value).replace(/\B(?=(\d{3})+$)/g, '_') : show(value);
  const message = `The value of "${name}" is out of range. It must be ${range}.`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', `${message} Received ${received}`);
}

/** @param {...string} names */
function missingArgs(...names) {
  const list = names.map((name) => `"${name}"`).join(' and ');
  const message = `The ${list} argument${names.length > 1 ? 's' : ''} must be specified`;
  return codedError(TypeError, 'ERR_MISSING_ARGS', message);
}

/** @param {unknown} encoding */
function unknownEncoding(encoding) {
  return codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
}

function illegalConstructor() {
  return codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
}

/**
 * @param {string} type
 * @returns {(value: unknown, name: string) => void}
 */
const typeValidator = (type) => (value, name) => {
  if (typeof value !== type) throw invalidArgType(name, type, value);
};

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateObject(value, name) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    throw invalidArgType(name, 'Object', value);
  }
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} [min]
 * @param {number} [max]
 */
function validateInteger(value, name, min = -(2 ** 53 - 1), max = 2 ** 53 - 1) {
  if (typeof value !== 'number') throw invalidArgType(name, 'number', value);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

/**
 * Accepts undefined, and anything that looks like a signal.
 * @param {unknown} signal
 * @param {string} name
 */
function validateAbortSignal(signal, name) {
  if (signal === undefined) return;
  if (signal === null || typeof signal !== 'object' || !('aborted' in signal)) {
    throw invalidArgType(name, 'AbortSignal', signal);
  }
}

module.exports = {
  AbortError,
  codedError,
  describe,
  hideUnless,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  missingArgs,
  outOfRange,
  unknownEncoding,
  validateAbortSignal,
  validateBoolean: typeValidator('boolean'),
  validateFunction: typeValidator('function'),
  validateInteger,
  validateNumber: typeValidator('number'),
  validateObject,
  validateString: typeValidator('string'),
};
