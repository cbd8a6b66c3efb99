'use strict';
// Properties that are plain values in Node, and accessors here so that the oracle learns of a read.
// A getter has to be in this folder, whose frames isLibraryCall() skips.

const { apply, isLibraryCall } = require('./natives');

const { has } = WeakSet.prototype;

/** @type {WeakSet<Function>} */
const getters = new WeakSet();

/**
 * @param {(owner: any, isByProgram: boolean) => unknown} read
 * @param {(owner: any, value: unknown) => void} write
 * @returns {PropertyDescriptor} For any number of objects.
 */
function watchedProperty(read, write) {
  const descriptor = {
    get() {
      return read(this, !isLibraryCall());
    },
    /** @param {unknown} value */
    set(value) {
      write(this, value);
    },
    enumerable: true,
    configurable: true,
  };
  getters.add(descriptor.get);
  return descriptor;
}

/** @param {Function} getter */
const isWatching = (getter) => apply(has, getters, [getter]);

module.exports = { isWatching, watchedProperty };
