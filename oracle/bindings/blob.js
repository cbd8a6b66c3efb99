'use strict';
// What a Blob holds: a list of parts, each of which is bytes or another such list.

const host = require('../engine/host');
const { primordials } = require('../engine/library');

const { ArrayBuffer, MathMin: min } = primordials;
const { ArrayPrototypeFlatMap: flatMap, ArrayPrototypeSlice: slice } = primordials;
const { copy } = host.native.buffer;

/** @typedef {Uint8Array | Handle | undefined} Part One that a slice emptied is undefined. */

/** @param {any[]} pieces Views or ArrayBuffers. */
function concat(pieces) {
  let size = 0;
  for (const piece of pieces) size += piece?.byteLength ?? 0;
  const whole = new ArrayBuffer(size);
  size = 0;
  for (const piece of pieces) if (piece) size += copy(piece, whole, size, 0, piece.byteLength);
  return whole;
}

/** @type {(part: any, start: number, end: number) => Part} */
function sliceOf(part, start, end) {
  if (part instanceof Handle) return part.slice(start, end);
  return end > start ? primordials.TypedArrayPrototypeSlice(part, start, end) : undefined;
}

class Handle {
  /** @type {(parts: Part[], byteLength: number) => Handle} */
  static of(parts, byteLength) {
    const handle = primordials.ObjectAssign(new Handle(), { parts, byteLength });
    return host.makeOpaque(handle, "a Blob's handle");
  }

  /** @type {Part[]} */
  parts = [];
  byteLength = 0;

  /** @type {(start: number, end: number) => Handle} */
  slice(start, end) {
    const parts = [];
    for (let i = 0, left = end - start, skip = start; left > 0; i++) {
      const size = this.parts[i]?.byteLength ?? 0;
      const taken = min(left, size - skip);
      if (taken >= 0) parts[parts.length] = sliceOf(this.parts[i], skip, skip + taken);
      left -= taken > 0 ? taken : 0;
      skip = taken < 0 ? skip - size : 0;
    }
    return Handle.of(parts, end - start);
  }

  /** @returns {(Uint8Array | undefined)[]} What each pull gives. One between two parts is empty. */
  pulls() {
    /** @param {Part} part */
    const pullsOf = (part) => [undefined, ...(part instanceof Handle ? part.pulls() : [part])];
    return slice(flatMap(this.parts, pullsOf), 1);
  }

  /** From Node 20 on. Each pull calls back at once. */
  getReader() {
    const pulls = this.pulls();
    let next = 0;
    return {
      /** @param {(goesOn: number, bytes?: ArrayBuffer) => void} done */
      pull(done) {
        if (next === pulls.length) return done(0);
        const bytes = pulls[next++];
        return done(1, bytes && concat([bytes]));
      },
      setWakeup() {},
    };
  }
}

/** Node 18 copies a Blob at once if it is small and has few parts, and otherwise on the pool. */
class FixedSizeBlobCopyJob {
  /** @param {Handle} handle */
  constructor(handle) {
    this.pieces = handle.parts;
  }

  /** @this {any} */
  run() {
    const whole = concat(this.pieces);
    if (whole.byteLength < 4096 && this.pieces.length < 4) return whole;
    require('../core/pool').submit(1, () => this.ondone(undefined, whole));
    return undefined;
  }
}

/** @type {(parts: any[], size: number) => Handle} Node 18 keeps the list flat. */
function createBlob(parts, size) {
  const partsOf = (/** @type {any} */ part) => part.parts ?? [part];
  return Handle.of(host.has('library_20') ? parts : flatMap(parts, partsOf), size);
}

module.exports = { FixedSizeBlobCopyJob, concat, createBlob };
