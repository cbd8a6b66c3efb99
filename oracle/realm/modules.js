'use strict';
// Says where each built-in module comes from: Node's library, the oracle, or nowhere. A file in
// own/ takes the place of the module that has its name, and one in adjust/ is given its exports.

const { internalBinding, stub } = require('../bindings/index');
const host = require('../engine/host');
const library = require('../engine/library');
const { hide, interceptGetter, watch } = require('../engine/members');
const { apply, intercept } = require('../engine/natives');
const { onlyThese, unmodelled } = require('../engine/unmodelled');

/** @type {Record<string, (() => object) | undefined>} Those too small for a file in own/. */
const OWN = {
  __proto__: /** @type {any} */ (null),
  cluster() {
    const roles = { isMaster: true, isPrimary: true, isWorker: false };
    return onlyThese(Object.assign(new (library.require('events'))(), roles), 'cluster');
  },
  timers: () => require('../core/timers').timers,

  // No key can be made, and assert asks of every instance whether it is one.
  'internal/crypto/keys': () => ({ isCryptoKey: () => false, isKeyObject: () => false }),
  'internal/errors/error_source': () => ({
    /** assert.ok() asks, in order to quote the call that failed. */
    getErrorSourceExpression() {
      require('../engine/stacks').quotesSource = true;
      return '?';
    },
  }),
  'internal/options': () => ({
    getEmbedderOptions: () => ({}),
    getOptionValue: (/** @type {string} */ name) => library.facts.options[name],
    refreshOptions() {},
  }),
  // The library reads this clock only for times that are hidden, such as an event's.
  'internal/perf/utils': () => ({ now: () => 0, refreshTimeOrigin() {} }),
  'internal/process/execution': () => require('../core/uncaught'),
  'internal/process/task_queues': () => {
    const { nextTick, queueMicrotask } = require('../core/ticks');
    const runNextTicks = stub('process._tickCallback');
    return { queueMicrotask, setupTaskQueue: () => ({ nextTick, runNextTicks }) };
  },
  'internal/timers': () => require('../core/timers').internals,
};

/** @type {Record<string, ((exports: any) => void) | undefined>} Likewise for adjust/. */
const ADJUST = {
  __proto__: /** @type {any} */ (null),
  async_hooks(exports) {
    const ids = 'executionAsyncId triggerAsyncId executionAsyncResource';
    hide(exports, 'async_hooks', `${ids} createHook AsyncLocalStorage`);
    hide(exports.AsyncResource.prototype, 'AsyncResource', 'asyncId triggerAsyncId');
  },
  'internal/errors'(exports) {
    require('../engine/stacks').wantFrames = exports.overrideStackTrace;
    // Node learns the wording by overflowing its stack, which would end the run here.
    exports.isStackOverflowError = (/** @type {any} */ error) =>
      error?.name === 'RangeError' && error.message === 'Maximum call stack size exceeded';
  },
  'internal/event_target'({ Event }) {
    /** @type {import('../engine/natives').Interceptor} */
    const ifUnseen = (native, self, args) =>
      host.isUnseen() ? apply(native, self, args) : unmodelled('the time stamp of an event');
    interceptGetter(Event.prototype, 'timeStamp', ifUnseen);
    intercept(Event.prototype, Symbol.for('nodejs.util.inspect.custom'), ifUnseen);
  },
  /** Node does these in a second context, to keep `RegExp.$1` as it is, which is not modelled. */
  'internal/util'(exports) {
    for (const method of ['Exec', 'SymbolReplace', 'SymbolSplit']) {
      const name = `RegExpPrototype${method}`;
      exports[`SideEffectFree${name}`] = library.primordials[name];
    }
    exports.isInsideNodeModules &&= internalBinding('util').isInsideNodeModules;
  },
  os: (exports) => hide(exports, 'os', 'machine release version'),
  path({ win32 }) {
    intercept(win32, 'join normalize resolve', (native, self, args) => {
      if (!host.has('windows_paths_are_settled')) host.deviate('path.win32');
      return apply(native, self, args);
    });
  },
  zlib(exports) {
    const other = () => (host.vary('the version of zlib') ? 0x1200 : undefined);
    for (const owner of [exports, exports.constants]) watch(owner, 'ZLIB_VERNUM', other);
  },
};

/** @type {(folder: string, id: string) => boolean} */
const isIn = (folder, id) => host.hasLibraryFile(`realm/${folder}/${id}`);

/** How many of Node's modules are in the middle of loading. */
let depth = 0;

/**
 * A module of the library may load one that is not modelled, so long as it uses nothing of it.
 * @param {string} id
 */
function standIn(id) {
  if (depth === 0 && !library.isBooting) unmodelled(`the module ${id}`);
  return new Proxy({}, { get: (_, key) => stub(`${String(key)} of the module ${id}`) });
}

/**
 * What Node's binding `builtins` does.
 * @param {string} id
 * @returns {(...args: any[]) => void} Runs the module, given the parameters of Node's wrapper.
 */
function compileFunction(id) {
  const wrapper = host.libraryFile(`node:${id}`);
  return function (...args) {
    const module = args[2];
    if (!wrapper || OWN[id] || isIn('own', id)) {
      module.exports = isIn('own', id) ? require(`./own/${id}`) : (OWN[id] ?? standIn)(id);
      return;
    }
    depth++;
    try {
      apply(wrapper, undefined, args);
    } finally {
      depth--;
    }
    (isIn('adjust', id) ? require(`./adjust/${id}`) : ADJUST[id])?.(module.exports);
  };
}

/** @param {string} id */
function forProgram(id) {
  const { BuiltinModule } = library.require('internal/bootstrap/realm');
  const isModelled = OWN[id] || isIn('own', id) || host.hasLibraryFile(`node:${id}`);
  if (!isModelled || !BuiltinModule.canBeRequiredByUsers(id)) unmodelled(`the module ${id}`);
  require('./warm-up').checkFirstUse(id);
  if (host.has('may_deviate')) require('./deviations').fit(id);
  return library.require(id);
}

module.exports = { compileFunction, forProgram };
