'use strict';
// node:crypto: the calls that are jobs for the thread pool, one trip each, and their synchronous
// twins. No key or digest is computed.

const { Job, aboutToSettle, submit } = require('../../core/pool');
const host = require('../../engine/host');
const library = require('../../engine/library');
const { setSignature } = require('../../engine/members');
const { onlyThese, unmodelled } = require('../../engine/unmodelled');

const { Buffer } = library.require('buffer');
const { isInt32, validateFunction } = library.require('internal/validators');
const { getRandomValues, randomBytes, randomFill, randomFillSync, randomUUID } =
  library.require('internal/crypto/random');
const { isView } = ArrayBuffer;

/** @type {Record<string, number>} */
const DIGEST_SIZES = { 'SHA-1': 20, 'SHA-256': 32, 'SHA-384': 48, 'SHA-512': 64 };

/**
 * Bytes that a program may pass around and measure, and not look at.
 * @type {(what: string, length: number, prototype: object) => object}
 */
function uncomputed(what, length, prototype) {
  const look = () => unmodelled(`looking into ${what}`);
  /** @type {(target: object, key: string | symbol) => unknown} */
  function get(target, key) {
    if (key === 'then') return undefined;
    return (key === 'length' || key === 'byteLength') && key in target ? length : look();
  }
  const traps = { get, set: look, has: look, ownKeys: look, getOwnPropertyDescriptor: look };
  return new Proxy(host.makeOpaque(Object.create(prototype), what), traps);
}

/** @param {any} value */
const isCount = (value) => isInt32(value) && value > 0;

/** @type {(call: string, secrets: unknown[], length: number, isUsual: boolean) => object} */
function derive(call, secrets, length, isUsual) {
  const isValid = isCount(length) && secrets.every((s) => typeof s === 'string' || isView(s));
  if (!isValid || !isUsual) unmodelled(`this use of crypto.${call}`);
  return uncomputed('a derived key', length, Buffer.prototype);
}

/** @type {(...args: any[]) => object} */
function pbkdf2Sync(password, salt, iterations, length, digest) {
  const isKnown = typeof digest === 'string' && /^(md5|sha(1|224|256|384|512))$/i.test(digest);
  return derive('pbkdf2', [password, salt], length, isKnown && isCount(iterations));
}

/** @type {(...args: any[]) => object} */
function scryptSync(password, salt, length, { N = 16384, ...others } = {}) {
  const isCheap = isCount(N) && N > 1 && N <= 16384 && (N & (N - 1)) === 0;
  return derive('scrypt', [password, salt], length, isCheap && Object.keys(others).length === 0);
}

/** @type {(sync: (...args: any[]) => object) => (...args: any[]) => void} */
const onPool =
  (sync) =>
  (...args) => {
    const callback = args.pop();
    if (typeof callback !== 'function') unmodelled('deriving a key without a callback');
    const key = sync(...args);
    submit(1, () => callback(null, key), Job.HOLDS_PLACE);
  };

/** @type {(algorithm: any, data: unknown) => Promise<object>} */
function digest(algorithm, data) {
  const size = DIGEST_SIZES[String(algorithm?.name ?? algorithm).toUpperCase()];
  if (!size || !isView(data)) unmodelled('this use of subtle.digest');
  const result = uncomputed('a digest', size, ArrayBuffer.prototype);
  return new Promise((resolve) =>
    submit(1, () => (aboutToSettle(), resolve(result)), Job.HOLDS_PLACE),
  );
}

/** randomInt draws from a cache, and needs a trip only to refill it. */
const CACHED_DRAWS = 1024;
let draws = 0;
/** @type {(() => void)[]} */
const awaitingRefill = [];

function refill() {
  draws = CACHED_DRAWS;
  for (const retry of awaitingRefill.splice(0)) retry();
}

/**
 * Node's own could give the same number in both variants of its bytes.
 * @param {any[]} args An optional minimum, a maximum and an optional callback.
 */
function randomInt(...args) {
  const [min, max, callback] = typeof args[1] === 'number' ? args : [0, ...args];
  if (callback !== undefined) validateFunction(callback, 'callback');
  const isWhole = Number.isSafeInteger(min) && Number.isSafeInteger(max);
  // Over a wider range, draws are discarded often enough to move the next refill.
  if (!isWhole || max <= min || max - min > 2 ** 32) unmodelled('this use of crypto.randomInt');
  if (callback && draws === 0) {
    if (awaitingRefill.push(() => randomInt(...args)) === 1) submit(1, refill, Job.HOLDS_PLACE);
    return undefined;
  }
  draws = (draws || CACHED_DRAWS) - 1;
  // The far end, or next to it, so that the two variants differ in parity too.
  const drawn = max - min > 1 && host.vary('a random value') ? max - 1 - ((max - min) % 2) : min;
  return callback ? void library.process.nextTick(callback, undefined, drawn) : drawn;
}

const [pbkdf2, scrypt] = [pbkdf2Sync, scryptSync].map(onPool);
setSignature(pbkdf2, 6, 'pbkdf2');
setSignature(scrypt, 4, 'scrypt');
setSignature(randomInt, 3);

const web = { getRandomValues, randomUUID, subtle: onlyThese({ digest }, 'crypto.subtle') };

module.exports = onlyThese(
  {
    ...web,
    ...{ pbkdf2Sync, randomBytes, randomFill, randomFillSync, randomInt, scryptSync },
    ...{ pbkdf2, scrypt },
    webcrypto: onlyThese(web, 'crypto.webcrypto'),
  },
  'crypto',
);
