'use strict';
// Numbers and strings that QuickJS computes differently from V8, mostly because the language leaves
// them to the engine.

const host = require('../host');
const { unmodelled } = require('../unmodelled');
const { apply, intercept, interceptProgram } = require('../natives');

const LAST_DIGIT = 'the last digit of a Math function';

/** @type {(x: number) => boolean} */
const isTrivial = (x) => x === 0 || Math.abs(x) === 1 || !Number.isFinite(x);

/** @type {(x: number) => boolean} */
const isRightAngle = (x) => Math.abs(x) <= 2 * Math.PI && Number.isInteger(x / (Math.PI / 2));

/**
 * Whether V8 is known to agree with the C library, beyond results that are zero or not finite.
 * @type {Record<string, ((result: number, x: number, y: number) => boolean) | undefined>}
 */
const agreements = {
  sin: (_, x) => isRightAngle(x),
  cos: (_, x) => isRightAngle(x),
  asin: (_, x) => isTrivial(x),
  acos: (_, x) => isTrivial(x),
  atan: (_, x) => isTrivial(x),
  atan2: (_, y, x) => isTrivial(y) && isTrivial(x),
  exp: (_, x) => isTrivial(x),
  log: (_, x) => x === Math.E || x === 2 || x === 10,
  log2: (result, x) => Number.isInteger(result) && 2 ** result === x,
  log10: (result, x) => result >= 0 && result <= 22 && +`1e${result}` === x,
};

const TRIGONOMETRY = 'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh';

// V8 has its own mathematics library, whose last digit often differs from that of the C library.
// The second engine gets a result that is a little off, so that printing it is undecided. V8's may
// be off the other way, and so cross a threshold that neither engine does: hence the doubt.
intercept(Math, `${TRIGONOMETRY} exp expm1 log log2 log10 log1p cbrt`, (native, _self, args) => {
  const x = +args[0];
  const y = native.length > 1 ? +args[1] : 0;
  const result = native(x, y);
  if (result === 0 || !Number.isFinite(result)) return result;
  if (native.name === 'cbrt') {
    const root = Math.round(result);
    if (Number.isSafeInteger(x) && root * root * root === x) return root;
  }
  if (agreements[native.name]?.(result, x, y)) return result;
  if (native.length === 1 && (x === 0 || !Number.isFinite(x))) return result;
  host.doubt(`the program may depend on ${LAST_DIGIT}`);
  return host.vary(LAST_DIGIT) ? result * (1 - 2 ** -50) : result;
});

// V8 scales by the largest value, and adds the squares by Kahan summation.
intercept(Math, 'hypot', (_native, _self, args) => {
  const sizes = args.map((value) => Math.abs(value));
  if (sizes.includes(Infinity)) return Infinity;
  const largest = Math.max(0, ...sizes);
  if (largest === 0) return 0;
  let sum = 0;
  let lost = 0;
  for (const size of sizes) {
    const term = (size / largest) * (size / largest) - lost;
    const next = sum + term;
    lost = next - sum - term;
    sum = next;
  }
  return Math.sqrt(sum) * largest;
});

const { valueOf } = Number.prototype;

// In a radix that does not divide it evenly, each engine cuts a number off at its own digit.
intercept(Number.prototype, 'toString', (native, self, args) => {
  if (typeof self === 'number' && self === (self | 0)) return apply(native, self, args);
  const value = apply(valueOf, self, []);
  const radix = args[0] === undefined ? 10 : Math.trunc(args[0]);
  const text = apply(native, value, [radix]);
  const isExact = radix === 10 || (radix & (radix - 1)) === 0;
  if (isExact || Number.isSafeInteger(value) || !Number.isFinite(value)) return text;
  return unmodelled(`the last digits of a number in radix ${radix}`);
});

// QuickJS takes the top bit for a sign when it ends a 64-bit word.
intercept(BigInt, 'asUintN', (native, _self, args) => {
  const bits = Math.trunc(args[0]) || 0;
  const result = native(bits, args[1]);
  return result < 0n ? result + (1n << BigInt(bits)) : result;
});

intercept(String.prototype, 'localeCompare', (native, self, args) => {
  if (self === undefined || self === null) return apply(native, self, args);
  const left = `${self}`;
  const right = `${args[0]}`;
  const plain = args.length <= 1 && (left === right || /^[a-z\d ]*$/.test(left + right));
  if (!plain) unmodelled('collation beyond a-z and 0-9');
  return Math.sign(apply(native, left, [right]));
});

/** Covers all that gained a case, a decomposition or a combining class in Unicode 13 to 17. */
const RECENT_RANGES = `19b 264 897-8d2 c3c 1715 1abf-1aff 1c89 1c8a 1dfa 2c2f 2c5f a7c0-a7f6 a82c
  ab69 10570-1ccff 1e000-1e8ff 1fbf0-1fbf9`;
const RECENT = new RegExp(`[${RECENT_RANGES.replace(/\s*(\w+)/g, '\\u{$1}')}]`, 'u');
const { exec } = RegExp.prototype;
const CONVERSIONS = 'toLowerCase toUpperCase toLocaleLowerCase toLocaleUpperCase normalize';

// Each build of Node has the Unicode version of its ICU, and QuickJS has one of its own.
interceptProgram(String.prototype, CONVERSIONS, (native, self, args) => {
  if (self === undefined || self === null) return apply(native, self, args);
  const text = `${self}`;
  if (native.name.startsWith('toLocale') && args[0] !== undefined && !/^en\b/.test(args[0]))
    unmodelled('the letter case of a locale');
  if (apply(exec, RECENT, [text]))
    unmodelled('converting a character from a recent version of Unicode');
  return apply(native, text, args);
});
