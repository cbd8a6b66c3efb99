'use strict';
// node:crypto: the calls that are jobs for the thread pool, one trip each, and their synchronous
// twins. No key or digest is computed.

const { Job, aboutToSettle, submit } = require('../../core/pool');
const random = require('./random');
const { uncomputed } = require('./uncomputed');
const { onlyThese, unmodelled } = require('../../engine/unmodelled');

/** @type {Record<string, number>} */
const DIGEST_SIZES = { 'SHA-1': 20, 'SHA-256': 32, 'SHA-384': 48, 'SHA-512': 64 };

/** @param {unknown} value */
const isBytes = (value) => ArrayBuffer.isView(value);

/** @param {unknown[]} values */
const areSecrets = (...values) => values.every((v) => typeof v === 'string' || isBytes(v));

/** @param {unknown[]} values */
const areCounts = (...values) => values.every((v) => (Number(v) | 0) === v && Number(v) > 0);

/** @param {any[]} args */
function pbkdf2Sync(...args) {
  const [password, salt, iterations, length, digest] = args;
  const known = /^(md5|sha(1|224|256|384|512))$/i.test(digest);
  if (!known || !areSecrets(password, salt) || !areCounts(iterations, length)) {
    unmodelled('this use of crypto.pbkdf2');
  }
  return uncomputed('a derived key', length);
}

/** @param {any[]} args */
function scryptSync(...args) {
  const [password, salt, length, { N = 16384, ...others } = {}] = args;
  const cheap = areCounts(N) && N > 1 && N <= 16384 && (N & (N - 1)) === 0;
  const plain = Object.keys(others).length === 0;
  if (!cheap || !plain || !areSecrets(password, salt) || !areCounts(length)) {
    unmodelled('this use of crypto.scrypt');
  }
  return uncomputed('a derived key', length);
}

/**
 * @param {(...args: any[]) => object} derive
 * @returns {(...args: any[]) => void}
 */
const onPool =
  (derive) =>
  (...args) => {
    const callback = args.pop();
    if (typeof callback !== 'function') unmodelled('deriving a key without a callback');
    const key = derive(...args);
    submit(1, () => callback(null, key), Job.HOLDS_PLACE);
  };

/**
 * @param {any} algorithm
 * @param {unknown} data
 */
function digest(algorithm, data) {
  const size = DIGEST_SIZES[String(algorithm?.name ?? algorithm).toUpperCase()];
  if (!size || !isBytes(data)) unmodelled('this use of subtle.digest');
  const result = uncomputed('a digest', size, ArrayBuffer.prototype);
  return new Promise((resolve) => {
    const settle = () => {
      aboutToSettle();
      resolve(result);
    };
    submit(1, settle, Job.HOLDS_PLACE);
  });
}

/** @param {any} array */
function getRandomValues(array) {
  const whole = /^(Big)?(Int|Uint)\d+(Clamped)?Array$/.test(array?.[Symbol.toStringTag]);
  if (!whole || array.byteLength > 65536) unmodelled('this use of crypto.getRandomValues');
  return random.randomFillSync(array);
}

const subtle = onlyThese({ digest }, 'crypto.subtle');
const web = { getRandomValues, randomUUID: random.randomUUID, subtle };

module.exports = onlyThese(
  {
    ...random,
    ...web,
    pbkdf2: onPool(pbkdf2Sync),
    pbkdf2Sync,
    scrypt: onPool(scryptSync),
    scryptSync,
    webcrypto: onlyThese(web, 'crypto.webcrypto'),
  },
  'crypto',
);
