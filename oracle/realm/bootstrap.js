'use strict';
// Runs the scripts with which Node starts, in the order and with the arguments that its C++ does.
//
// Node's library itself keeps these rules, so no code of the oracle's does: timer-promises,
// interval-iterator, callbackify-tick, warning-is-a-tick; stream-write-tick, stream-drain,
// stream-finish, stream-destroy, stream-construct, stream-flow, stream-readable-event, stream-end,
// stream-transform, stream-pipe, stream-finished, stream-pipeline, stream-iteration;
// emit-is-synchronous, emit-uses-snapshot, emit-error-throws, capture-rejections, events-once-jobs,
// events-on-buffers; dispatch-is-synchronous, dispatch-rethrows-in-tick, abort-is-synchronous,
// abort-timeout, abort-dependants, abort-cancels-wait, abort-listener-late.

const { internalBinding } = require('../bindings/index');
const host = require('../engine/host');
const { functionText } = require('../engine/intrinsics');
const library = require('../engine/library');
const { reveal, withCaller } = require('../engine/members');
const { apply, define, getOwnPropertyDescriptor, intercepted } = require('../engine/natives');
const modules = require('./modules');

const { defineProperty, getOwnPropertyDescriptor: getDescriptor, getOwnPropertyNames } = Object;
const { trunc } = Math;

/** @type {(id: string, ...args: unknown[]) => unknown} Each release has some of these. */
const run = (id, ...args) => host.libraryFile(`node:internal/${id}`)?.(...args);

/** For the library nothing is ever collected, as in a calm run. */
const strong = {
  WeakRef: class WeakRef {
    #target;

    /** @param {object} target */
    constructor(target) {
      this.#target = target;
    }

    deref() {
      return this.#target;
    }
  },
  FinalizationRegistry: class FinalizationRegistry {
    register() {}

    unregister() {}
  },
};

/** `readline` takes CR and LF for one line break only if they come close together. */
const readDate = withCaller((now, _self, _args, _isProgram, file) => {
  if (file !== 'node:internal/readline/interface') return now();
  host.doubt('a stall between a CR and a LF, which readline can tell, is not modelled');
  return 1 + require('../core/timer-objects').schedule.read();
});

/** @type {Record<string, (...args: any[]) => unknown>} Where the library's built-ins differ. */
const OVERRIDES = {
  ArrayBufferPrototypeTransfer: (memory) => internalBinding('buffer').detachArrayBuffer(memory),

  DateNow: /** @type {() => number} */ (intercepted(readDate, Date.now)),

  /** The library's classes have no source, by which `inspect` would know them. */
  FunctionPrototypeToString(value) {
    const text = apply(functionText, value, []);
    const isClass = getOwnPropertyDescriptor(value, 'prototype')?.writable === false;
    return isClass && host.classOf(value) === host.classOf(run) && text.endsWith('code]\n}')
      ? 'class {}'
      : text;
  },

  /** `inspect` calls it only for `numericSeparator`. Buffers call it often, with integers. */
  MathTrunc(number) {
    const whole = trunc(number);
    const isFraction = whole !== number && typeof number === 'number';
    const isShown = isFraction && host.backtrace().includes('formatNumber (node:');
    if (isShown && !host.has('fractions_take_separators')) host.deviate('numericSeparator');
    return whole;
  },

  /** `inspect` would show a stand-in as an accessor. */
  ObjectGetOwnPropertyDescriptor(owner, key) {
    const found = getDescriptor(owner, key);
    if (!found?.get || library.isBooting || host.isUnseen()) return found;
    reveal(owner, key);
    return getDescriptor(owner, key);
  },

  /** `inspect` shows these on request. */
  ObjectGetOwnPropertyNames(value) {
    if (library.isBooting || host.isUnseen()) return getOwnPropertyNames(value);
    if (host.opaqueKind(value)) host.undecided('showHidden is not modelled here');
    return require('../engine/builtins/keys').listKeys(getOwnPropertyNames, undefined, [value]);
  },
};

function makePrimordials() {
  const { WeakRef, FinalizationRegistry } = globalThis;
  const made = Object.create(null);
  Object.assign(globalThis, strong);
  run('per_context/primordials', library.perContext, made);
  Object.assign(globalThis, { WeakRef, FinalizationRegistry });

  const primordials = Object.create(made);
  for (const [name, value] of Object.entries(OVERRIDES)) define(primordials, name, value);
  // Before Node 24 the library brings these itself. builtins/adjust.js gives them to the program.
  define(primordials, 'SymbolDispose', made.SymbolDispose ?? disposal('dispose'));
  define(primordials, 'SymbolAsyncDispose', made.SymbolAsyncDispose ?? disposal('asyncDispose'));
  define(primordials, 'ObjectDefineProperty', defineUnlessFixed);
  return primordials;
}

/** @param {string} name */
const disposal = (name) =>
  host.has('library_24') ? Symbol(`Symbol.${name}`) : Symbol.for(`nodejs.${name}`);

/** @type {typeof Object.defineProperty} Leaves out what could not be fitted to a release later. */
function defineUnlessFixed(target, key, descriptor) {
  if (target === Symbol || (target === library.process && key === 'argv0')) return target;
  // adjust/buffer.js has yet to guard the first two, and deviations.js may take the others away.
  if (library.isBooting && /^(parent|offset|closed|localFamily)$/.test(String(key)))
    descriptor.configurable = true;
  if (key === 'ZLIB_VERNUM') descriptor.configurable = true; // modules.js watches it.
  return defineProperty(target, key, descriptor);
}

/** @param {string} name */
function getInternalBinding(name) {
  if (name !== 'builtins') return internalBinding(name);
  return {
    builtinIds: library.facts.ids,
    compileFunction: modules.compileFunction,
    config: '{ "variables": {} }',
    setInternalLoaders(/** @type {unknown} */ _bindings, /** @type {any} */ requireBuiltin) {
      library.require = requireBuiltin;
    },
  };
}

const primordials = (library.primordials = makePrimordials());
library.forProgram = modules.forProgram;
const { privateSymbols } = internalBinding('util');
for (const id of ['per_context/domexception', 'per_context/messageport'])
  run(id, library.perContext, primordials, privateSymbols, internalBinding('symbols'));

const process = (library.process = require('./process').create(privateSymbols));
run('bootstrap/realm', process, undefined, getInternalBinding, primordials);
const loaders = library.require('internal/bootstrap/realm');
for (const id of [
  ...['node', 'browser', 'web/exposed-wildcard', 'web/exposed-window-or-worker'],
  ...['switches/is_main_thread', 'switches/does_own_process_state'],
]) {
  run(`bootstrap/${id}`, process, library.require, loaders.internalBinding, primordials);
}
library.require('internal/process/pre_execution').prepareMainThreadExecution(false, false);
require('../engine/stacks').formatter = Reflect.get(Error, 'prepareStackTrace');
