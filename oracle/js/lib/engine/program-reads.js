'use strict';
// Tells a read of a property by the program from one by the library. The getter has to be in this
// folder, whose frames isLibraryCall() skips.

const { isLibraryCall } = require('./natives');

/**
 * @param {symbol} store The key under which an object keeps the value.
 * @param {() => void} onRead Is called when the program reads it.
 * @returns {PropertyDescriptor} For any number of objects.
 */
function watchedProperty(store, onRead) {
  return {
    /** @this {any} */
    get() {
      if (!isLibraryCall()) onRead();
      return this[store];
    },
    /** @this {any} */
    set(value) {
      this[store] = value;
    },
    enumerable: true,
    configurable: true,
  };
}

module.exports = { watchedProperty };
