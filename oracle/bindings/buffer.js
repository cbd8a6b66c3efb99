'use strict';

module.exports = {
  createUnsafeArrayBuffer: (/** @type {number} */ size) => new ArrayBuffer(size),
  getZeroFillToggle: () => new Uint32Array(1),
  setBufferPrototype() {},
};
