'use strict';
// Node cuts small buffers from a shared pool. Where one lies there depends on all that went before,
// even in Node's own start, and would keep histories from merging. So here each has its own memory,
// and the run is in doubt once the program could tell.

const { internalBinding } = require('../../bindings/index');
const host = require('../../engine/host');
const { TypedArray } = require('../../engine/intrinsics');
const { primordials } = require('../../engine/library');
const { hide, interceptGetter, reveal, watch, withCaller } = require('../../engine/members');
const { apply, intercept } = require('../../engine/natives');

const { TypedArrayPrototypeFill: fill, TypedArrayPrototypeGetBuffer: memoryOf } = primordials;
const { TypedArrayPrototypeGetSymbolToStringTag: tagOf } = primordials;
const { untransferable_object_private_symbol: POOLED } = internalBinding('util').privateSymbols;
const { isAnyArrayBuffer } = internalBinding('types');

const noticePlace = withCaller((native, self, args, isProgram, file) => {
  const isSeen = isProgram || (file === 'node:internal/util/inspect' && !host.isUnseen());
  if (isSeen && tagOf(self) && memoryOf(self)[POOLED])
    host.doubt("where a buffer lies in Node's pool is not modelled");
  return apply(native, self, args);
});

const leaveUnfilled = withCaller((native, self, args, isProgram) => {
  const made = apply(native, self, args);
  return isProgram ? fill(made, host.vary('the contents of an unfilled buffer') * 0xa5) : made;
});

/** @param {any} exports */
module.exports = (exports) => {
  const { Buffer } = exports;
  const { poolSize } = Buffer;
  // A program that reads or sets the size gets the real pool, which Node marks in the same way.
  Buffer.poolSize = 0;
  watch(Buffer, 'poolSize', () => poolSize);

  intercept(Buffer, 'allocUnsafe concat copyBytesFrom from', (native, self, args) => {
    // Without the pool, the library would call this where Node does not.
    if (Buffer.allocUnsafeSlow !== allocUnsafeSlow) reveal(Buffer, 'poolSize');
    const made = apply(native, self, args);
    const isSmall = made.length > 0 && made.length < poolSize / 2;
    if (isSmall && !isAnyArrayBuffer(args[0])) memoryOf(made)[POOLED] = true;
    return made;
  });
  intercept(Buffer, 'allocUnsafe allocUnsafeSlow', leaveUnfilled);
  const { allocUnsafeSlow } = Buffer;
  hide(exports, 'buffer', 'SlowBuffer');
  for (const name of ['buffer', 'byteOffset'])
    interceptGetter(TypedArray.prototype, name, noticePlace);
  for (const name of ['parent', 'offset']) {
    interceptGetter(Buffer.prototype, name, noticePlace);
    Object.defineProperty(Buffer.prototype, name, { configurable: false });
  }
};
