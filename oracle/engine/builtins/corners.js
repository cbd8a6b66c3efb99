'use strict';
// Rare uses of built-ins in which V8 has more than QuickJS, or departs from ECMA-262.

const host = require('../host');
const { TypedArray } = require('../intrinsics');
const natives = require('../natives');
const { dispute, lacks, unmodelled } = require('../unmodelled');

const { apply, construct, getOwnPropertyDescriptor, getPrototypeOf, isSameClass } = natives;

/** @type {any} */
const global = globalThis;

/**
 * @param {object} owner
 * @param {string | symbol} names
 * @param {string} what
 * @param {(args: any[], self: any) => boolean} test Of a call by the program.
 */
function disputeIf(owner, names, what, test) {
  natives.interceptProgram(owner, names, (native, self, args) => {
    if (test(args, self)) dispute(what);
    return apply(native, self, args);
  });
}

// The engines check a length at different points, if a conversion changes it on the way.
const CHANGING_LENGTH = 'buffers that change their length';
disputeIf(ArrayBuffer.prototype, 'transfer transferToFixedLength', CHANGING_LENGTH, () => true);
for (const Buffer of [ArrayBuffer, SharedArrayBuffer]) {
  global[Buffer.name] = natives.interceptClass(Buffer, {
    construct(Native, args, target) {
      const hasOptions = args[1] !== undefined && host.has('v8_11_builtins');
      if (hasOptions) dispute(CHANGING_LENGTH);
      return construct(Native, hasOptions ? args : [args[0]], target);
    },
  });
}

// V8 does not visit the elements of an object that is longer than any array.
natives.intercept(Array.prototype, 'concat', (native, self, args) => {
  for (let i = 0; i < args.length; i++) {
    let value = args[i];
    while (natives.isProxy(value)) value = host.proxyParts(value)[0];
    const length = value && typeof value === 'object' && getOwnPropertyDescriptor(value, 'length');
    if (typeof length?.value === 'number' && length.value >= 2 ** 32)
      unmodelled('concatenating an object that is longer than any array');
  }
  return apply(native, self, args);
});

// V8 gives a reviver a third argument, with the source of each value.
natives.intercept(JSON, 'parse', (native, self, args) => {
  if (typeof args[1] !== 'function' || !host.has('v8_11_8_builtins'))
    return apply(native, self, args);
  /** @type {(this: unknown, key: string, value: unknown) => unknown} */
  function revive(key, value) {
    const context = host.makeOpaque({}, 'the context of a JSON reviver');
    if (Object(value) !== value) lacks(context, "a JSON reviver's context", 'source');
    return apply(args[1], this, [key, value, context]);
  }
  return native(args[0], revive);
});

// Older releases ask a pattern for its flags one by one, and trust what its `exec` returns.
const PATTERN = /(?:)/;
for (const name of [Symbol.match, Symbol.replace]) {
  disputeIf(RegExp.prototype, name, 'a regular expression with its own members', (_, self) => {
    if (!isSameClass(self, PATTERN)) return true;
    return getPrototypeOf(self) !== getPrototypeOf(PATTERN) || natives.ownKeys(self).length > 1;
  });
}

// Older releases convert the elements of an array without copying it first.
disputeIf(TypedArray, 'from', 'objects as the elements of a typed array', (args) => {
  for (let i = 0; isSameClass(args[0], args) && i < args[0].length; i++) {
    const value = getOwnPropertyDescriptor(args[0], i)?.value;
    if (Object(value) === value) return true;
  }
  return false;
});

// Older releases leave the iterator open if they refuse the argument.
if (host.has('v8_12_builtins') && !host.has('v8_14_builtins')) {
  const { prototype } = global.Iterator;
  const what = 'a bad argument to a method of iterators';
  const withCallback = 'every filter find flatMap forEach map reduce some';
  disputeIf(prototype, withCallback, what, (args) => typeof args[0] !== 'function');
  disputeIf(prototype, 'drop take', what, (args) => !(typeof args[0] === 'number' && args[0] >= 0));
}

if (!host.has('v8_14_builtins')) {
  // Older releases convert a value that is stored beyond a typed array, whoever the receiver is.
  const { isView } = ArrayBuffer;
  const what = 'a typed array that stores for another object';
  for (const owner of [Object, Reflect]) {
    disputeIf(owner, 'create set', what, (args) => isView(args[0]));
    disputeIf(owner, 'setPrototypeOf', what, (args) => isView(args[1]));
  }
  // They also read the prototype for a typed array before its length.
  disputeIf(Reflect, 'construct', 'the making of a typed array for another class', (args) => {
    const isTyped = isSameClass(args[0], Int8Array) && getPrototypeOf(args[0]) === TypedArray;
    return isTyped && args.length > 2;
  });
}
