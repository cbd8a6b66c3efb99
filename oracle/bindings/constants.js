'use strict';
// A program can neither change nor delete one of Node's constants.

const { internalBinding } = require('./index');

/** @param {Record<string, any>} group */
function fix(group) {
  for (const [name, value] of Object.entries(group)) {
    const configurable = name === 'ZLIB_VERNUM'; // realm/modules.js has yet to watch it.
    if (typeof value === 'object') fix(value);
    else Object.defineProperty(group, name, { writable: false, configurable });
  }
}

fix(internalBinding('constants'));
