'use strict';
// The work of the calls on descriptors. A FileHandle passes its open file in place of the number.

const host = require('../host');
const { unmodelled } = require('../unmodelled');
const args = require('./arguments');
const { Route, single, trip } = require('./jobs');
const files = require('./open-file');

/** @typedef {import('./forms').Form} Form */
/** @typedef {import('./forms').Operation} Operation */
/** @typedef {InstanceType<typeof files.OpenFile>} File */
/**
 * @template T
 * @typedef {import('./jobs').Steps<T>} Steps
 */

const PAGE = 4096;
const DEFAULT_READ = 16384;

/** @param {unknown} fd */
const toFile = (fd) => (fd instanceof files.OpenFile ? fd : files.fileOf(fd));

/** @param {Uint8Array} bytes The kernel writes them page by page, in sight of other threads. */
const tearing = (bytes) => (bytes.length > PAGE ? 'a write of more than a page' : undefined);

/**
 * Runs steps on a copy of memory that the pool reads at an unknown moment.
 * @template T
 * @param {Uint8Array} source
 * @param {(bytes: Uint8Array) => Steps<T>} steps
 * @returns {Steps<T>}
 */
function* heldStill(source, steps) {
  const bytes = new Uint8Array(source);
  const result = yield* steps(bytes);
  if (require('../../node/buffer').Buffer.compare(source, bytes) !== 0) {
    unmodelled('a change to a buffer that is being written to a file');
  }
  return result;
}

/**
 * The part of a buffer that a read or write is about.
 * @param {unknown} buffer
 * @param {any[]} rest Offset, length and position, or one object with them.
 */
function toRange(buffer, rest) {
  const listed = { offset: rest[0], length: rest[1], position: rest[2] };
  const { offset, length, position } = Object(rest[0]) === rest[0] ? rest[0] : listed;
  const view = args.toView(buffer);
  const start = args.toCount(offset ?? 0, 'offset');
  const end = start + args.toCount(length ?? view.length - start, 'length');
  if (end > view.length) args.refuse('length');
  return { view: view.subarray(start, end), position: args.toPosition(position) };
}

/**
 * Work that needs no system call.
 * @template T
 * @param {T} result
 * @returns {import('./jobs').Work<T>}
 */
const atOnce = (result) => ({
  reads: [],
  writes: [],
  *steps() {
    yield* [];
    return result;
  },
});

/** @type {Operation} Gives the count and the buffer. */
function read(form, fd, first, ...rest) {
  const file = toFile(fd);
  const plain = ArrayBuffer.isView(first);
  const buffer = plain ? first : (first?.buffer ?? args.bufferClass().alloc(DEFAULT_READ));
  const { view, position } = toRange(buffer, plain ? rest : [first ?? {}]);
  if (plain && (rest[0] === null || typeof rest[0] !== 'object') && (rest[1] ?? null) === null) {
    if (form === 'promise' && !host.has('handle_read_fills_buffer')) return atOnce([0, buffer]);
    if (form !== 'promise' && rest.length > 0) args.refuse('length');
  }
  if (view.length === 0) return atOnce([0, buffer]); // (pool-shortcuts)
  const before = view.slice();
  const isSeen = form === 'promise' || (form === 'callback' && fd !== file); // A stream's is not.
  if (isSeen && host.vary('a buffer that a read is filling')) view.fill(0x2a);
  return single([file, file.inode], position === null ? [file] : [], () => {
    view.set(before);
    const bytes = file.read(view.length, position);
    view.set(bytes);
    return [bytes.length, buffer];
  }, Route.RING);
}

/**
 * @param {unknown} data
 * @param {any[]} rest
 */
function toWritten(data, rest) {
  if (typeof data !== 'string') return toRange(data, rest);
  const { encoding } = args.toOptions({ encoding: rest[1] }, ['encoding']);
  return { view: args.toBytes(data, encoding), position: args.toPosition(rest[0]) };
}

/** @type {Operation} Gives the count and the data. */
function write(form, fd, data, ...rest) {
  const { view, position } = toWritten(data, rest);
  if (form === 'sync' && (fd === 1 || fd === 2) && position === null) {
    require('../output')[fd === 1 ? 'out' : 'err'].sendDirectly(view);
    return atOnce([view.length, data]);
  }
  const file = toFile(fd);
  if (form === 'promise' && data.byteLength === 0) return atOnce([0, data]);
  return {
    reads: [],
    writes: [file, file.inode],
    indivisible: tearing(view),
    steps: () =>
      heldStill(view, (bytes) => trip(() => [file.write(bytes, position), data], Route.RING)),
  };
}

/** @type {Operation} Gives the open file. */
function open(_form, given, flags, mode) {
  const path = args.toPath(given);
  const bits = args.toFlags(flags ?? 'r');
  args.toOptions({ mode: mode ?? undefined }, ['mode']);
  return single([path], bits === 0 ? [] : [path], () => files.open(path, bits), Route.RING);
}

/** @type {Operation} */
function close(_form, fd) {
  const file = toFile(fd);
  return single([], [file], () => file.close(), Route.EITHER);
}

/** @type {Operation} */
function fstat(_form, fd, options) {
  const file = toFile(fd);
  args.toOptions(options, []);
  return single([file, file.inode], [], () => {
    file.requireOpen('fstat');
    const { Stats } = require('./stats');
    return new Stats(file.inode);
  }, Route.RING);
}

/** @type {Operation} */
function ftruncate(_form, fd, length = 0) {
  const file = toFile(fd);
  const size = args.toCount(length, 'length');
  return single([file], [file.inode], () => file.truncate(size));
}

/**
 * @param {string} syscall
 * @returns {Operation}
 */
const flushWith = (syscall) => (_form, fd) => {
  const file = toFile(fd);
  return single([file], [], () => file.requireOpen(syscall), Route.RING);
};

module.exports = {
  close,
  fdatasync: flushWith('fdatasync'),
  fstat,
  fsync: flushWith('fsync'),
  ftruncate,
  heldStill,
  open,
  read,
  tearing,
  write,
};
