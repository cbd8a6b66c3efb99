'use strict';
// util.format: `%` directives, then the remaining arguments.

const host = require('./host');
const { inspect } = require('./inspect');
const { requireSwitch } = require('./members');
const { refuseOpaque } = require('./opaque');

// The capitalised globals that Node counts as built in. `%s` inspects what inherits their toString.
const BUILT_IN = new Set(
  `Object Function Array Number Boolean String Symbol Date Promise RegExp Error AggregateError
   EvalError RangeError ReferenceError SyntaxError TypeError URIError ArrayBuffer DataView Map
   BigInt Set WeakMap WeakSet Proxy WeakRef Uint8Array Int8Array Uint16Array Int16Array
   Uint32Array Int32Array Float32Array Float64Array Uint8ClampedArray BigUint64Array
   BigInt64Array`.split(/\s+/),
);

/**
 * @param {any} value
 * @param {string | symbol} method
 */
function definesOwn(value, method) {
  if (typeof value[method] !== 'function') return false;
  let owner = value;
  while (!Object.hasOwn(owner, method)) owner = Object.getPrototypeOf(owner);
  const constructor = Object.getOwnPropertyDescriptor(owner, 'constructor')?.value;
  return owner === value || !BUILT_IN.has(constructor?.name);
}

/** @param {object} value */
function hasOwnConversion(value) {
  if (definesOwn(value, 'toString')) return true;
  if (value instanceof Date && host.has('format_converts_dates')) return true;
  return definesOwn(value, Symbol.toPrimitive) && host.has('format_uses_to_primitive');
}

/** @param {unknown} value */
function toJson(value) {
  /** @type {unknown[]} */
  const path = [];
  let circular = false;
  // The engine's own error for a cycle would count as one that the program saw.
  const text = JSON.stringify(value, function (_key, member) {
    if (typeof member !== 'object' || member === null) return member;
    refuseOpaque(member);
    path.length = path.indexOf(this) + 1;
    circular ||= path.includes(member);
    path.push(member);
    return circular ? undefined : member;
  });
  return circular ? '[Circular]' : `${text}`;
}

/** @typedef {(value: unknown, options?: object) => string} Show */

/** @type {Record<string, (value: any, show: Show) => string>} */
const directives = {
  s(value, show) {
    if (typeof value === 'number' || typeof value === 'bigint') return show(value);
    if (typeof value !== 'object' || value === null || hasOwnConversion(value)) {
      return String(value);
    }
    return show(value, { depth: 0, colors: false, compact: 3 });
  },
  d: (value) => numeric(value, Number),
  i: (value) => numeric(value, parseInt),
  f: (value) => inspect(typeof value === 'symbol' ? NaN : parseFloat(value)),
  j: toJson,
  o: (value, show) => show(value, { showHidden: true, showProxy: true, depth: 4 }),
  O: (value, show) => show(value),
  c: () => '',
};

/**
 * @param {any} value
 * @param {(value: any) => number} convert
 */
function numeric(value, convert) {
  if (typeof value === 'bigint') return inspect(value);
  return inspect(typeof value === 'symbol' ? NaN : convert(value));
}

/** @type {(letter: string, value: unknown, show: Show) => string} */
function applyDirective(letter, value, show) {
  const text = directives[letter](value, show);
  const isSimple = !value || ['string', 'number', 'boolean'].includes(typeof value);
  if (letter === 'c' || ('sdif'.includes(letter) && (!isSimple || /^(-0|0n)$/.test(text))))
    requireSwitch('format_modern', `this use of %${letter}`);
  return text;
}

/**
 * Whether an argument that no directive takes is converted to a string rather than inspected.
 * @type {(value: unknown, first: unknown) => boolean}
 */
function isPlain(value, first) {
  if (host.has('format_never_quotes')) return typeof value === 'string';
  return typeof first === 'string' && typeof value !== 'object';
}

/**
 * @param {object} options For inspect.
 * @param {unknown[]} args
 * @returns {{ text: string, parts: import('./output').Parts }}
 */
function formatParts(options, args) {
  const parts = [''];
  let isObject = false;
  /** @type {Show} */
  const show = (value, more) => {
    isObject = Object(value) === value;
    return inspect(value, { ...options, ...more });
  };
  /** @param {string} text The last that show() made, if that was an object. */
  const add = (text) => {
    if (isObject) parts.push(text, '');
    else parts[parts.length - 1] += text;
    isObject = false;
  };
  let next = 0;
  if (typeof args[0] === 'string' && args.length > 1) {
    const pieces = String(args[next++]).split(/(%[%sdifjoOc])/);
    pieces.forEach((piece, i) => {
      if (i % 2 === 0) add(piece);
      else if (piece === '%%') add('%');
      else add(next < args.length ? applyDirective(piece[1], args[next++], show) : piece);
    });
  }
  for (; next < args.length; next++) {
    const value = args[next];
    if (next > 0) add(' ');
    add(isPlain(value, args[0]) ? String(value) : show(value));
  }
  return { text: parts.join(''), parts };
}

module.exports = { formatParts };
