'use strict';
// The work of readFile, writeFile and their kin, each a chain of trips (pool-trips).

const host = require('../host');
const { unmodelled } = require('../unmodelled');
const args = require('./arguments');
const { failure } = require('./failure');
const { Route, inOneTrip, trip } = require('./jobs');
const { OpenFile, fileOf, open, sizeOf } = require('./open-file');

/** @typedef {import('./forms').Form} Form */
/** @typedef {import('./forms').Operation} Operation */
/** @typedef {import('./arguments').Signal | undefined} Signal */
/** @typedef {InstanceType<typeof OpenFile>} File */
/** @typedef {import('./jobs').Work<any>} Work */
/**
 * @template T
 * @typedef {import('./jobs').Steps<T>} Steps
 */

const CHUNK = 512 * 1024;
const CHUNK_OF_UNKNOWN_SIZE = 64 * 1024;

/**
 * @param {unknown} target A path, a descriptor, or the file of a FileHandle.
 * @param {Form} form
 */
function toTarget(target, form) {
  if (target instanceof OpenFile) return target;
  return typeof target === 'number' && form !== 'promise' ? fileOf(target) : args.toPath(target);
}

/**
 * Opens a file, which the work then follows wherever it is moved.
 * @param {string} path
 * @param {number} flags
 * @param {Work} work
 */
function* opening(path, flags, work) {
  const file = yield* trip(() => open(path, flags), Route.RING);
  (work.writes.length > 0 ? work.writes : work.reads).push(file.inode);
  return file;
}

/**
 * @template T
 * @param {Steps<T>} steps
 * @returns {Steps<T>} The same steps, and then the trip that closes the file.
 */
function* thenClosing(steps) {
  try {
    return yield* steps;
  } finally {
    yield* trip(() => {}, Route.EITHER);
  }
}

/** @param {File} file */
const measure = (file) =>
  trip(() => {
    file.requireOpen('fstat');
    return file.inode.kind === 'file' ? sizeOf(file.inode) : 0;
  }, Route.RING);

/** @param {Uint8Array[]} chunks */
const join = (chunks) => (chunks.length === 1 ? chunks[0] : args.bufferClass().concat(chunks));

/**
 * @param {File} file
 * @param {number} size What fstat said.
 * @param {Form} form
 * @param {Signal} signal
 * @returns {Steps<Uint8Array>}
 */
function* readChunks(file, size, form, signal) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  for (let total = 0; ; ) {
    args.throwIfAborted(signal);
    const length = size === 0 ? CHUNK_OF_UNKNOWN_SIZE : Math.min(CHUNK, size - total);
    const chunk = yield* trip(() => file.read(length, null), Route.RING);
    chunks.push(chunk);
    total += chunk.length;
    if (chunk.length === 0 || total === size) return join(chunks);
    // The promise form takes a short read for the end. If the file was empty when it was measured,
    // and has grown since, only some releases do.
    const short = form === 'promise' && chunk.length < length && size <= CHUNK;
    if (short && (size > 0 || host.either())) return join(chunks);
  }
}

/**
 * @param {File} file
 * @param {Form} form
 * @param {Signal} signal
 */
function* readOpenFile(file, form, signal) {
  if (form === 'promise') args.throwIfAborted(signal);
  return yield* readChunks(file, yield* measure(file), form, signal);
}

/**
 * The first trip reads a small file whole, and hands a large one over to the usual chain.
 * @param {Steps<File>} opener
 * @param {string} path
 * @param {Form} form
 * @param {Signal} signal
 */
function* readInOneTrip(opener, path, form, signal) {
  function* firstTrip() {
    const file = yield* opener;
    if (file.inode.kind === 'directory') throw failure('EISDIR', 'read', path);
    const size = yield* measure(file);
    const bytes = size > CHUNK ? undefined : yield* readChunks(file, size, 'sync', undefined);
    return { file, size, bytes };
  }
  const { file, size, bytes } = yield* inOneTrip(firstTrip());
  if (!bytes) return yield* thenClosing(readChunks(file, size, form, signal));
  args.throwIfAborted(signal);
  return bytes;
}

/**
 * @param {Form} form
 * @param {string[]} known
 */
const withSignal = (form, known) => (form === 'sync' ? known : [...known, 'signal']);

/** @type {Operation} */
function readFile(form, given, options) {
  const target = toTarget(given, form);
  const known = withSignal(form, ['encoding', 'flag']);
  const { encoding, flag, signal } = args.toOptions(options, known);
  if (target instanceof OpenFile && form === 'callback') unmodelled('fs.readFile of a descriptor');
  const flags = args.toFlags(flag ?? 'r');
  /** @param {Work} work */
  function* read(work) {
    if (target instanceof OpenFile) return yield* readOpenFile(target, form, signal);
    args.throwIfAborted(signal);
    const opener = opening(target, flags, work);
    if (form !== 'sync' && host.has('read_file_in_one_trip')) {
      return yield* readInOneTrip(opener, target, form, signal);
    }
    return yield* thenClosing(readOpenFile(yield* opener, form, signal));
  }
  return {
    reads: [target instanceof OpenFile ? target.inode : target],
    writes: target instanceof OpenFile || flags !== 0 ? [target] : [],
    rehearsable: !signal,
    *steps(work) {
      return args.fromBytes(yield* read(work), encoding);
    },
  };
}

/**
 * @param {File} file
 * @param {Uint8Array} bytes
 * @param {Form} form
 * @param {Signal} signal
 * @returns {Steps<void>}
 */
function* writeChunks(file, bytes, form, signal) {
  args.throwIfAborted(signal);
  if (form !== 'promise') {
    yield* trip(() => file.write(bytes, null), Route.RING);
    return;
  }
  for (let start = 0; start < bytes.length; start += CHUNK) {
    args.throwIfAborted(signal);
    yield* trip(() => file.write(bytes.subarray(start, start + CHUNK), null), Route.RING);
  }
}

/**
 * @param {string} defaultFlag
 * @returns {Operation}
 */
const writeWith = (defaultFlag) => (form, given, data, options) => {
  const target = toTarget(given, form);
  const known = withSignal(form, ['encoding', 'flag', 'mode']);
  const { encoding, flag, signal } = args.toOptions(options, known);
  const flags = args.toFlags(flag || defaultFlag);
  const source = args.toBytes(data, encoding);
  const { heldStill, tearing } = require('./transfers');
  /**
   * @param {Work} work
   * @param {Uint8Array} bytes
   * @returns {Steps<void>}
   */
  function* write(work, bytes) {
    if (target instanceof OpenFile) return yield* writeChunks(target, bytes, form, signal);
    args.throwIfAborted(signal);
    const opener = opening(target, flags, work);
    const fits = form === 'callback' || (form === 'promise' && bytes.length <= CHUNK);
    if (!fits || !host.has('write_file_in_one_trip')) {
      return yield* thenClosing(writeChunks(yield* opener, bytes, form, signal));
    }
    function* onlyTrip() {
      yield* writeChunks(yield* opener, bytes, 'sync', undefined);
    }
    yield* inOneTrip(onlyTrip());
    return args.throwIfAborted(signal);
  }
  return {
    reads: [],
    writes: target instanceof OpenFile ? [target, target.inode] : [target],
    rehearsable: !signal,
    indivisible: tearing(source),
    steps: (work) => heldStill(source, (bytes) => write(work, bytes)),
  };
};

/** @type {Operation} */
function truncate(_form, given, length = 0) {
  const path = args.toPath(given);
  const size = args.toCount(length, 'length');
  return {
    reads: [],
    writes: [path],
    rehearsable: true,
    *steps(work) {
      const file = yield* opening(path, args.toFlags('r+'), work);
      yield* thenClosing(trip(() => file.truncate(size)));
    },
  };
}

module.exports = { appendFile: writeWith('a'), readFile, truncate, writeFile: writeWith('w') };
