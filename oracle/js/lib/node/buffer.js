'use strict';
// Buffer. Each has memory of its own, whereas Node cuts small ones from a shared pool.

const host = require('../internal/host');
const { bytesOf, codecOf, findCodec, incompleteUtf8 } = require('../internal/buffer/encodings');
const { fitToRelease } = require('../internal/members');
const { lacks, onlyThese, unmodelled } = require('../internal/unmodelled');

const errors = () => require('../internal/errors');

/** @type {any} */
const Buffer = function Buffer() {
  unmodelled('the deprecated Buffer constructor');
};

class Bytes extends Uint8Array {}
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes });
Object.defineProperty(Bytes.prototype, 'constructor', { value: Buffer });
Buffer.prototype = Bytes.prototype;

/** @param {Uint8Array} bytes Shared, not copied. */
const wrap = (bytes) =>
  new Bytes(/** @type {ArrayBuffer} */ (bytes.buffer), bytes.byteOffset, bytes.length);

/**
 * @param {unknown} value
 * @param {string} name
 */
function checkBytes(value, name) {
  if (!(value instanceof Uint8Array))
    throw errors().invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

/** @param {unknown} value */
const isMemory = (value) => value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
function compare(a, b) {
  const at = a.findIndex((byte, i) => byte !== b[i]);
  return Math.sign(at < 0 || at >= b.length ? a.length - b.length : a[at] - b[at]);
}

/** @param {number} size */
function allocate(size) {
  if (typeof size !== 'number') errors().validateNumber(size, 'size');
  if (!(size >= 0 && size <= 2 ** 31)) unmodelled(`a buffer of ${size} bytes`);
  return new Bytes(size);
}

/**
 * @param {any} value
 * @param {any} [encodingOrOffset]
 * @param {number} [length]
 * @returns {Uint8Array}
 */
function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') {
    const named = typeof encodingOrOffset === 'string' && encodingOrOffset !== '';
    return wrap(codecOf(named ? encodingOrOffset : 'utf8').encode(value));
  }
  if (isMemory(value))
    return new Bytes(/** @type {ArrayBuffer} */ (value), encodingOrOffset, length);
  if (typeof value === 'object' && value !== null) {
    const plain = value.valueOf?.() ?? value;
    if (plain !== value && typeof plain !== 'number') return from(plain, encodingOrOffset, length);
    if (value.length !== undefined) return new Bytes(value);
    if (value.type === 'Buffer' && Array.isArray(value.data)) return new Bytes(value.data);
    const text = value[Symbol.toPrimitive]?.('string');
    if (typeof text === 'string') return from(text, encodingOrOffset);
  }
  const expected = ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'];
  throw errors().invalidArgType('first argument', expected, value);
}

Object.assign(Buffer, {
  from,
  of: (/** @type {number[]} */ ...bytes) => new Bytes(bytes),
  isBuffer: (/** @type {unknown} */ value) => value instanceof Buffer,
  isEncoding: (/** @type {unknown} */ name) => typeof name === 'string' && !!findCodec(name),

  /** @type {(size: number, fill?: any, encoding?: string) => Uint8Array} */
  alloc: (size, fill, encoding) => Buffer.prototype.fill.call(allocate(size), fill ?? 0, encoding),

  /** @param {number} size */
  allocUnsafe: (size) => allocate(size).fill(host.vary('the contents of an unfilled buffer')),

  /** @type {(value: any, encoding?: string) => number} */
  byteLength(value, encoding) {
    if (typeof value === 'string') return (findCodec(encoding) ?? codecOf()).encode(value).length;
    if (ArrayBuffer.isView(value) || isMemory(value)) return value.byteLength;
    throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  },

  /** @type {typeof compare} */
  compare(a, b) {
    checkBytes(a, 'buf1');
    checkBytes(b, 'buf2');
    return compare(a, b);
  },

  /** @type {(list: Uint8Array[], length?: number) => Uint8Array} */
  concat(list, length) {
    if (!Array.isArray(list)) throw errors().invalidArgType('list', 'Array', list);
    list.forEach((item, i) => checkBytes(item, `list[${i}]`));
    if (list.length === 0) return allocate(0);
    const whole = allocate(length ?? list.reduce((total, item) => total + item.length, 0));
    list.reduce((at, item) => at + copyInto(whole, at, item), 0);
    return whole;
  },
});
Buffer.allocUnsafeSlow = Buffer.allocUnsafe;

/**
 * Copies as much as fits.
 * @type {(target: Uint8Array, at: number, source: Uint8Array) => number}
 */
function copyInto(target, at, source) {
  const part = source.subarray(0, Math.max(0, target.length - at));
  if (part.length > 0) target.set(part, at);
  return part.length;
}

/**
 * @param {string} method
 * @param {number} limit
 * @param {...number} positions
 */
function checkPositions(method, limit, ...positions) {
  if (positions.every((at) => Number.isInteger(at) && at >= 0 && at <= limit)) return;
  unmodelled(`buffer.${method} with a position out of range`);
}

/**
 * @param {Uint8Array} buffer
 * @param {'indexOf' | 'lastIndexOf'} method
 * @param {any[]} args A value, then an offset, an encoding or both.
 */
function search(buffer, method, [value, ...rest]) {
  const [offset, encoding] = typeof rest[0] === 'string' ? [undefined, rest[0]] : rest;
  if (codecOf(encoding).name === 'utf16le') unmodelled(`buffer.${method} in UTF-16`);
  const needle = from(typeof value === 'number' ? [value] : value, encoding);
  const start = offset < 0 ? offset + buffer.length : offset;
  if (start < 0 && method === 'lastIndexOf' && needle.length > 0) return -1;
  const { decode } = codecOf('latin1');
  return decode(buffer)[method](decode(needle), start);
}

/** @type {Record<string | symbol, (this: Uint8Array, ...args: any[]) => unknown>} */
const methods = {
  /** @type {(this: Uint8Array, encoding?: string, start?: number, end?: number) => string} */
  toString(encoding, start = 0, end = Infinity) {
    return codecOf(encoding).decode(this.subarray(Math.max(start, 0), Math.max(end, 0)));
  },

  toJSON() {
    return { type: 'Buffer', data: [...this] };
  },

  equals(other) {
    checkBytes(other, 'otherBuffer');
    return compare(this, other) === 0;
  },

  compare(target, targetStart, targetEnd, start, end) {
    checkBytes(target, 'target');
    return compare(this.subarray(start, end), target.subarray(targetStart, targetEnd));
  },

  copy(target, at = 0, start = 0, end = 2 ** 32) {
    checkBytes(target, 'target');
    checkPositions('copy', Infinity, at, end);
    checkPositions('copy', this.length, start);
    return copyInto(target, at, this.subarray(start, end));
  },

  slice(start, end) {
    return this.subarray(start, end);
  },

  write(text, ...rest) {
    if (typeof text !== 'string') unmodelled('buffer.write of something other than a string');
    const codec = codecOf(rest.find((arg) => typeof arg === 'string'));
    const [at = 0, length = this.length] = rest.filter((arg) => typeof arg !== 'string');
    checkPositions('write', this.length, at, length);
    const part = codec.encode(text).subarray(0, Math.min(length, this.length - at));
    const split = { utf8: incompleteUtf8(part), utf16le: part.length % 2 }[codec.name] ?? 0;
    return copyInto(this, at, part.subarray(0, part.length - split));
  },

  fill(value, ...rest) {
    const [start = 0, end = this.length] = rest.filter((arg) => typeof arg !== 'string');
    checkPositions('fill', this.length, start, end);
    if (value === '' || (typeof value !== 'string' && !ArrayBuffer.isView(value))) {
      return Uint8Array.prototype.fill.call(this, value, start, end);
    }
    const encoding = rest.find((arg) => typeof arg === 'string');
    const pattern = typeof value === 'string' ? codecOf(encoding).encode(value) : bytesOf(value);
    if (pattern.length === 0) throw errors().invalidArgValue('value', value);
    const range = this.subarray(start, end);
    let filled = copyInto(range, 0, pattern);
    while (filled < range.length) filled += copyInto(range, filled, range.subarray(0, filled));
    return this;
  },

  indexOf(...args) {
    return search(this, 'indexOf', args);
  },

  lastIndexOf(...args) {
    return search(this, 'lastIndexOf', args);
  },

  includes(...args) {
    return search(this, 'indexOf', args) >= 0;
  },

  [Symbol.for('nodejs.util.inspect.custom')]() {
    if (this.length <= 50 && Object.keys(this).length > this.length) {
      unmodelled('printing a buffer that has properties');
    }
    return `<Buffer ${require('../internal/inspect/shapes').hexBytes(this, 50)}>`;
  },
};

Object.assign(Buffer.prototype, methods, require('../internal/buffer/numbers'));
Buffer.prototype.toLocaleString = methods.toString;
fitToRelease(Buffer.prototype, 'Buffer.prototype');

lacks(Buffer, 'Buffer', 'poolSize copyBytesFrom');
lacks(
  Buffer.prototype,
  'buffer',
  `swap16 swap32 swap64 parent offset inspect utf8Slice latin1Slice hexSlice utf8Write latin1Write
   readIntLE readIntBE readUIntLE readUIntBE readUintLE readUintBE
   writeIntLE writeIntBE writeUIntLE writeUIntBE writeUintLE writeUintBE`,
);

/** @param {string} message */
function invalidCharacter(message = 'Invalid character') {
  return require('../internal/dom-exception').exception(message, 'InvalidCharacterError');
}

/** @param {unknown} input */
function btoa(input) {
  if (/[\u0100-\uffff]/.test(`${input}`)) throw invalidCharacter();
  return codecOf('base64').decode(codecOf('latin1').encode(`${input}`));
}

/** @param {unknown} input */
function atob(input) {
  const text = `${input}`.replace(/[\t\n\f\r ]/g, '');
  const digits = text.length % 4 === 0 ? text.replace(/==?$/, '') : text;
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalidCharacter();
  if (digits.length % 4 === 1)
    throw invalidCharacter('The string to be decoded is not correctly encoded.');
  return codecOf('latin1').decode(codecOf('base64').encode(digits));
}

module.exports = onlyThese({ Buffer, atob, btoa }, 'buffer');
