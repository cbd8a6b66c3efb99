'use strict';
// QuickJS makes each method of a built-in when it is first read. Which ones it has made would tell
// apart two histories that leave the program in the same state, so this reads the common ones now.

const { getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = require('../natives');

/** @type {any[]} */
const classes = [
  ...[Object, Function, Array, String, Number, Map, Set, WeakMap, Promise, RegExp],
  ...[ArrayBuffer, getPrototypeOf(Uint8Array)],
];
const owners = [
  ...classes.flatMap((each) => [each, each.prototype]),
  ...[[].keys(), new Map().keys(), new Set().keys()].map(getPrototypeOf),
  getPrototypeOf(function* () {}.prototype),
  ...[JSON, Math, Reflect],
];

for (const owner of owners) for (const key of ownKeys(owner)) getOwnPropertyDescriptor(owner, key);
