'use strict';
// The work of the calls that take descriptors. The library answers a read of no bytes
// itself, with no trip (pool-shortcuts).

const { join } = require('../../engine/bytes');
const host = require('../../engine/host');
const { withUnknownMessage } = require('../../engine/members');
const { apply, getPrototypeOf, isProxy } = require('../../engine/natives');
const { unmodelled } = require('../../engine/unmodelled');
const descriptors = require('../../kernel/files/descriptors');
const { changeOwner } = require('../../kernel/files/entries');
const { Route, single, trip } = require('../../kernel/files/jobs');
const files = require('../../kernel/files/open-file');
const { setAttributes } = require('../../kernel/files/overlay');
const output = require('../../core/output');
const { codedError, internalBinding } = require('../index');
const { toBytes } = require('./requests');
const { describe } = require('./stats');

/** @typedef {import('./requests').Call} Call */
/** @typedef {import('./requests').Work} Work */
/** @typedef {InstanceType<typeof files.OpenFile>} File */

const { compare } = internalBinding('buffer');

const PAGE = 4096;
const MOST_BUFFERS = 1024;
const FURTHEST = 2 ** 52;

/** @param {any} value As Node's C++ words it, if that is known. */
function received(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === 'boolean') return `type boolean (${value})`;
  if (typeof value === 'string') return /^[\w .]{0,25}$/.test(value) && `type string ('${value}')`;
  if (typeof value !== 'object' || isProxy(value)) return false;
  const Class = [Object, Array].find(({ prototype }) => prototype === getPrototypeOf(value));
  return Class && `an instance of ${Class.name}`;
}

/** @param {unknown} fd From Node 20 the library leaves it unchecked. */
function fileOf(fd) {
  if (typeof fd !== 'number') {
    const what = received(fd);
    const message = `The "fd" argument must be of type number. Received ${what}`;
    const error = codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    throw what ? error : withUnknownMessage(error, 'this error about a descriptor');
  }
  if (fd === (fd | 0) && fd >= 0) return descriptors.fileOf(fd);
  const isOutside = Number.isFinite(fd) && (fd < 0 || fd > 2 ** 31 - 1);
  const rule = isOutside ? '>= 0 && <= 2147483647' : 'an integer';
  const message = `The value of "fd" is out of range. It must be ${rule}. Received ${fd}`;
  const error = codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
  const isKnown = !isOutside || (Number.isInteger(fd) && Math.abs(fd) <= 2 ** 32);
  throw isKnown ? error : withUnknownMessage(error, 'this error about a descriptor');
}

/** @type {(make: (file: File, ...args: any[]) => Work) => Call} */
function onFile(make) {
  return (...args) => {
    const file = (args[0] = fileOf(args[0]));
    const work = apply(make, undefined, args);
    work.isOver = file.isStandIn;
    return work;
  };
}

/** @type {(syscall: string, change: (inode: File['inode'], ...args: any[]) => void) => Call} */
const changing = (syscall, change) =>
  onFile((file, ...args) =>
    single([file], [file.inode], () => {
      file.requireOpen(syscall);
      change(file.inode, ...args);
    }),
  );

/** @param {string} syscall */
const flushing = (syscall) =>
  onFile((file) => single([file], [], () => file.requireOpen(syscall), Route.RING));

/** @param {unknown} position Anything but a count stands for the current one. */
function toPosition(position) {
  const number = typeof position === 'bigint' ? Number(position) : position;
  if (typeof number === 'number' && number > FURTHEST) unmodelled('so large a position in a file');
  return Number.isInteger(number) && Number(number) >= 0 ? Number(number) : null;
}

/** @param {ArrayBufferView[]} views */
const toList = (views) =>
  views.length > MOST_BUFFERS ? unmodelled('so many buffers') : views.map((view) => toBytes(view));

/** @type {(view: ArrayBufferView, offset: number, length: number) => Uint8Array} */
const partOf = (view, offset, length) => toBytes(view).subarray(offset, offset + length);

/** @type {(file: File, views: Uint8Array[], given: unknown, request: unknown) => Work} */
function read(file, views, given, request) {
  const position = toPosition(given);
  // The program may look at the buffer meanwhile. Only so much of it can change as the file holds.
  const reach = request && !file.isStandIn ? Math.max(files.sizeOf(file.inode), PAGE) : Infinity;
  const isScrambled = reach < Infinity && host.vary('a buffer that a read is filling');
  const before = isScrambled ? views.map((view) => view.slice(0, reach)) : [];
  if (isScrambled) for (const view of views) view.fill(0x2a, 0, reach);
  function call() {
    for (let i = 0; i < before.length; i++) views[i].set(before[i]);
    let total = 0;
    for (let i = 0; i < views.length; i++) {
      const bytes = file.read(views[i].length, position === null ? null : position + total);
      views[i].set(bytes);
      total += bytes.length;
    }
    if (total > reach) host.doubt('a read that races with a large write is not modelled');
    return total;
  }
  return single([file, file.inode], position === null ? [file] : [], call, Route.RING);
}

/**
 * Work on a copy of memory that the pool reads at an unknown moment.
 * @param {Uint8Array[]} views
 * @param {(work: Work, bytes: Uint8Array) => ReturnType<Work['steps']>} write
 * @returns {Pick<Work, 'steps' | 'indivisible'>}
 */
function writeOf(views, write) {
  const bytes = join(views);
  return {
    // The kernel writes page by page, in sight of other threads.
    indivisible: bytes.length > PAGE ? 'a write of more than a page' : undefined,
    *steps(work) {
      const result = yield* write(work, bytes);
      if (compare(views.length === 1 ? views[0] : join(views), bytes) !== 0)
        unmodelled('a change to a buffer that is being written to a file');
      return result;
    },
  };
}

/** @type {(fd: unknown, views: Uint8Array[], given?: unknown, request?: unknown) => Work} */
function write(fd, views, given, request) {
  if (typeof given === 'bigint') unmodelled('a bigint as the position of a write');
  const position = toPosition(given);
  if ((fd === 1 || fd === 2) && !request && position === null) {
    const stream = fd === 1 ? output.out : output.err;
    const send = (/** @type {Uint8Array} */ bytes) => (stream.sendDirectly(bytes), bytes.length);
    return { reads: [], writes: [], ...writeOf(views, (_, bytes) => trip(() => send(bytes))) };
  }
  const file = fileOf(fd);
  const work = writeOf(views, (_, bytes) => trip(() => file.write(bytes, position), Route.RING));
  return { reads: [], writes: [file, file.inode], isOver: file.isStandIn, ...work };
}

const close = onFile((file) => {
  file.isGivenUp = true;
  return single([], [file], () => file.close(), Route.EITHER);
});

/** @type {Record<string, Call>} */
const calls = {
  close(fd) {
    const work = close(fd);
    work.finish = () => descriptors.release(fd);
    return work;
  },
  fchmod: changing('fchmod', setAttributes),
  fchown: changing('fchown', changeOwner),
  fdatasync: flushing('fdatasync'),
  fstat: onFile((file, isBig) => {
    const call = () => (file.requireOpen('fstat'), describe(file.inode, isBig));
    return single([file, file.inode], [], call, Route.RING);
  }),
  fsync: flushing('fsync'),
  ftruncate: onFile((file, size) => single([file], [file.inode], () => file.truncate(size))),
  futimes: changing('futime', (inode) => setAttributes(inode)),
  read: onFile((file, view, offset, length, position, request) =>
    read(file, [partOf(view, offset, length)], position, request),
  ),
  readBuffers: onFile((file, views, position, request) =>
    read(file, toList(views), position, request),
  ),
  writeBuffer: (fd, view, offset, length, position, request) =>
    write(fd, [partOf(view, offset, length)], position, request),
  writeBuffers: (fd, views, position, request) => write(fd, toList(views), position, request),
  writeString: (fd, text, position, encoding, request) =>
    write(fd, [toBytes(text, encoding)], position, request),
};

module.exports = { ...calls, fileOf, write, writeOf };
