'use strict';
// Built-ins that the oracle goes on to wrap, or that some releases lack, as QuickJS has them.

module.exports = {
  Atomics,
  Date,
  RegExp,
  TypedArray: Object.getPrototypeOf(Int8Array),
  fromEntries: Object.fromEntries,
  functionText: Function.prototype.toString,
  hasOwn: Object.hasOwn,
  /** @type {(value: unknown) => boolean} */
  isError: /** @type {any} */ (Error).isError,
  sort: Array.prototype.sort,
};
