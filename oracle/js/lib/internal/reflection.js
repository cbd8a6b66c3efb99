'use strict';
// An object that stands for one of Node's has other keys than the real one, so to list them is
// undecided. engine/keys.js has the guards.

const { guardReflection } = require('../engine/builtins');

/** For the library, which may list its own objects. */
const { keys, getOwnPropertyNames } = Object;

guardReflection();

module.exports = { keys, getOwnPropertyNames };
