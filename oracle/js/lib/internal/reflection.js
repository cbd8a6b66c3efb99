'use strict';
// An object that stands for one of Node's has other keys than the real one, so to list them is
// undecided. Only a program whose source names a way to do so pays for the check.

const { opaqueKind } = require('./opaque');
const { unmodelled } = require('./unmodelled');

const LISTING =
  /\b(Object|Reflect|JSON)\.(keys|values|entries|getOwnProperty\w+s|ownKeys|stringify)\b/g;

/** For the library, which may list its own objects. */
const { keys, getOwnPropertyNames } = Object;

const guarded = new Set();

/**
 * @param {any} owner
 * @param {string} name
 */
function guard(owner, name) {
  const native = owner[name];
  owner[name] = (/** @type {any} */ value, /** @type {unknown[]} */ ...rest) => {
    const kind = Object(value) === value && opaqueKind(value);
    if (kind && !(owner === JSON && 'toJSON' in value)) unmodelled(`listing the keys of ${kind}`);
    return native(value, ...rest);
  };
}

/** @param {string} source */
function guardListings(source) {
  for (const [call, owner, name] of source.matchAll(LISTING)) {
    const target = Reflect.get(globalThis, owner);
    if (!guarded.has(call) && name in target) guard(target, name);
    guarded.add(call);
  }
}

module.exports = { guardListings, keys, getOwnPropertyNames };
