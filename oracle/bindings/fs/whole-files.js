'use strict';
// Reading or writing a whole file in one job: where Node's C++ does so, and where shortcuts.js
// finds that the steps between the library's trips are silent (pool-trips).
//
// In that case the job makes all the system calls that the library would. The library then takes
// its steps with no trip between them, on a stand-in for the file that gives it the same result.

const { join } = require('../../engine/bytes');
const host = require('../../engine/host');
const { compareWithOriginals } = require('../../engine/patches');
const { aboutToSettle } = require('../../core/pool');
const descriptors = require('../../kernel/files/descriptors');
const { failure } = require('../../kernel/files/failure');
const { Route, inOneTrip, runOnPool, trip } = require('../../kernel/files/jobs');
const { OpenFile, mayChange, open, sizeOf } = require('../../kernel/files/open-file');
const { Inode } = require('../../kernel/files/overlay');
const { fileOf, write, writeOf } = require('./descriptors');
const { toBuffer, toBytes, toPath } = require('./requests');

/** @typedef {InstanceType<typeof OpenFile>} File */
/** @typedef {import('./requests').Work} Work */
/** @typedef {import('./shortcuts').Shortcut} Shortcut */
/**
 * @template T
 * @typedef {import('../../kernel/files/jobs').Steps<T>} Steps
 */

const CHUNK = 512 * 1024;
const CHUNK_OF_UNKNOWN_SIZE = 64 * 1024;

/** @type {(path: string, flags: number, mode: number, work: Work) => Steps<File>} */
function* opening(path, flags, mode, work) {
  const file = yield* trip(() => open(path, flags, mode), Route.RING);
  // The work follows the file wherever it is moved.
  (work.writes.length > 0 ? work.writes : work.reads).push(file.inode);
  return file;
}

/** @param {File} file */
const measure = (file) =>
  trip(() => (file.inode.kind === 'file' ? sizeOf(file.inode) : 0), Route.RING);

/** @type {(file: File, size: number, isPromised?: boolean) => Steps<Uint8Array>} */
function* readChunks(file, size, isPromised) {
  const chunks = [];
  for (let total = 0, isLast = false; !isLast; ) {
    const length = size === 0 ? CHUNK_OF_UNKNOWN_SIZE : Math.min(CHUNK, size - total);
    const chunk = yield* trip(() => file.read(length, null), Route.RING);
    chunks.push(chunk);
    total += chunk.length;
    // The promise form takes a short read for the end. If the file was empty when it was measured,
    // and has grown since, only some releases do.
    const isShort = Boolean(isPromised) && chunk.length < length && size <= CHUNK;
    isLast = chunk.length === 0 || total === size || (isShort && (size > 0 || host.either()));
  }
  return chunks.length === 1 ? chunks[0] : join(chunks);
}

/** @type {(file: File, bytes: Uint8Array, isPromised: boolean) => Steps<void>} */
function* writeChunks(file, bytes, isPromised) {
  if (!isPromised) yield* trip(() => file.write(bytes, null), Route.RING);
  for (let start = 0; isPromised && start < bytes.length; start += CHUNK)
    yield* trip(() => file.write(bytes.subarray(start, start + CHUNK), null), Route.RING);
}

/** @type {(path: string, flags: number, steps: Work['steps']) => Work} */
function reading(path, flags, steps) {
  descriptors.forgetNewest();
  return { reads: [path], writes: mayChange(flags) ? [path] : [], steps };
}

/** @type {(path: string, view: Uint8Array, steps: Parameters<typeof writeOf>[1]) => Work} */
function writing(path, view, steps) {
  descriptors.forgetNewest();
  return { reads: [], writes: [path], ...writeOf([view], steps) };
}

/** @type {(shortcut: Shortcut, path: string, flags: number, mode: number) => Work} */
function fuse({ form, writes, data, encoding, keepsOptions }, path, flags, mode) {
  /** @type {(work: Work, bytes?: Uint8Array) => Steps<File>} */
  function* steps(work, bytes) {
    const file = yield* opening(path, flags, mode, work);
    const standIn = new OpenFile(new Inode(file.inode.kind, null, ''), flags);
    standIn.isStandIn = true;
    standIn.inode.permissions = 0;
    standIn.inode.data = new Uint8Array(0);
    try {
      if (bytes) yield* writeChunks(file, bytes, form.isPromised);
      else standIn.inode.data = yield* readChunks(file, yield* measure(file), form.isPromised);
    } catch {
      // The stand-in has the same kind and flags, so it fails alike.
    }
    yield* trip(() => {}, Route.EITHER);
    return standIn;
  }
  /** @type {(error: unknown, standIn?: File) => number} */
  function finish(_error, standIn) {
    form.inFlight--;
    if (!keepsOptions()) host.doubt('changing the options of a call in flight is not modelled');
    if (form.isPromised && standIn) aboutToSettle();
    return descriptors.givePrivateNumber(standIn);
  }
  form.inFlight++;
  const work = writes ? writing(path, toBytes(data, encoding), steps) : reading(path, flags, steps);
  return Object.assign(work, { rehearsable: true, finish });
}

/** @typedef {{ ondone: Function }} Job */

/** @type {(job: Job, path: string, flags: number, limit: number) => void} */
function readInOneTrip(job, given, flags, limit) {
  compareWithOriginals();
  const path = toPath(given);
  /** @param {Work} work A larger file is left open, for the library to read. */
  function* steps(work) {
    const file = yield* opening(path, flags, 0o666, work);
    const size = yield* measure(file);
    try {
      return { file, size, bytes: size > limit ? undefined : yield* readChunks(file, size) };
    } catch (error) {
      throw failure(/** @type {any} */ (error).code, 'read', path);
    }
  }
  runOnPool(reading(path, flags, (work) => inOneTrip(steps(work))), (error, result) => {
    if (error) job.ondone(error);
    else if (result.bytes) job.ondone(null, toBuffer(result.bytes), -1, result.size);
    else job.ondone(null, undefined, descriptors.reserve()(result.file), result.size);
  });
}

/** @type {(job: Job, path: string, flags: number, mode: number, data: ArrayBufferView) => void} */
function writeInOneTrip(job, given, flags, mode, data) {
  compareWithOriginals();
  const path = toPath(given);
  /** @type {(work: Work, bytes: Uint8Array) => Steps<void>} */
  function* steps(work, bytes) {
    yield* writeChunks(yield* opening(path, flags, mode, work), bytes, bytes.length === 0);
  }
  const work = writing(path, toBytes(data), (self, bytes) => inOneTrip(steps(self, bytes)));
  runOnPool(work, (error) => job.ondone(error));
}

/** @type {import('./requests').Call} */
function readFileUtf8(target, flags) {
  /** @param {File} file */
  const read = (file) => readChunks(file, 0);
  /** @type {Work['finish']} */
  const finish = (_error, bytes) => bytes && host.decodeUtf8(bytes);
  if (typeof target === 'number') {
    const file = fileOf(target);
    return { reads: [file.inode], writes: [file], steps: () => read(file), finish };
  }
  const path = toPath(target);
  /** @param {Work} work */
  function* steps(work) {
    return yield* read(yield* opening(path, flags, 0o666, work));
  }
  return { ...reading(path, flags, steps), finish };
}

/** @type {import('./requests').Call} */
function writeFileUtf8(target, text, flags, mode) {
  const finish = () => undefined;
  if (typeof target === 'number') {
    if (text === '') return { reads: [], writes: [], steps: () => trip(finish) };
    return { ...write(target, [toBytes(text)]), finish };
  }
  const path = toPath(target);
  return writing(path, toBytes(text), function* (work, bytes) {
    yield* writeChunks(yield* opening(path, flags, mode, work), bytes, text === '');
  });
}

module.exports = { fuse, readFileUtf8, readInOneTrip, writeFileUtf8, writeInOneTrip };
