'use strict';
// The process object: what Node's C++ puts on it, and what depends on how Node was started.

const host = require('../engine/host');
const library = require('../engine/library');
const { hide, watch } = require('../engine/members');
const { apply, define, defineProperty, disguisedProxy, intercept } = require('../engine/natives');
const setup = require('../engine/setup');
const { lacks, onlyThese, unmodelled } = require('../engine/unmodelled');

/** Node turns whatever is stored into a string. Reading one variable needs no copy of them all. */
function environment() {
  /** @type {(trap: Function) => (...args: any[]) => any} */
  const onAll = (trap) => (_target, key, descriptor) => trap(setup.variables(), key, descriptor);
  /** @type {(key: any, value: unknown) => boolean} */
  const store = (key, value) => {
    if (/^$|[=\0]/.test(`${key}`)) unmodelled('such a name in process.env');
    return Reflect.set(setup.variables(), key, `${value}`.replace(/\0.*/s, ''));
  };
  return disguisedProxy(
    {},
    {
      get: (target, key) =>
        (typeof key === 'string' ? setup.variable(key) : undefined) ?? target[key],
      set: (_target, key, value) => store(key, value),
      defineProperty: () => unmodelled('defining a property of process.env'),
      deleteProperty: onAll(Reflect.deleteProperty),
      getOwnPropertyDescriptor: onAll(Reflect.getOwnPropertyDescriptor),
      has: onAll(Reflect.has),
      ownKeys: onAll(Reflect.ownKeys),
    },
  );
}

/** @param {Record<string, symbol>} privateSymbols */
function create(privateSymbols) {
  const { arch, version, versions } = library.facts;
  const Class = { process: function () {} }.process;
  const process = Object.create(Class.prototype);
  const exitInfo = privateSymbols.exit_info_private_symbol;
  process[exitInfo ?? privateSymbols.exiting_aliased_Uint32Array] = new Int32Array(3);
  return Object.assign(process, {
    ...{ title: 'node', version, versions, arch, platform: 'linux', release: { name: 'node' } },
    ...{ env: environment(), argv: [], execArgv: [], pid: 41234, ppid: 41233, debugPort: 0 },
    ...{ execPath: '/usr/bin/node', argv0: 'node' },
  });
}

/** @param {unknown[]} written It is getter and setter. Releases differ on what a write does. */
function ppid(...written) {
  if (written.length > 0) unmodelled('setting process.ppid');
  host.touch('process.ppid');
  return 41233 + 8887 * host.vary('process.ppid');
}

/** The warning of too many listeners names `process` in this way, which needs none of its keys. */
function allowNaming() {
  const prototype = Object.getPrototypeOf(library.process);
  const custom = Symbol.for('nodejs.util.inspect.custom');
  /** @type {(depth: number, options: any) => unknown} */
  const name = (depth, { stylize }) =>
    depth < 0 ? stylize('[process]', 'special') : library.process;
  define(prototype, custom, name);
  watch(prototype, custom, () => unmodelled('how process is inspected'));
}

/** @type {Record<string, () => unknown>} The values that only the run can give. */
const LATE = {
  __proto__: /** @type {any} */ (null),
  // Node makes the path absolute, and leaves its symbolic links as they are.
  argv: () =>
    [execPath(), library.require('path').resolve(host.entry()), ...host.scriptArguments()],
  execArgv: () => host.flags(),
  execPath,
  hrtime: () => require('../core/clock').hrtime,
};

function execPath() {
  return host.vary('process.execPath') ? '/opt/node/bin/node' : '/usr/bin/node';
}

/** Follows Node's own bootstrap. */
function finish() {
  const { process } = library;
  process.exit = require('../core/lifecycle').exit;
  for (const name of 'version versions arch platform release pid argv0'.split(' '))
    defineProperty(process, name, { writable: false });
  defineProperty(process, 'ppid', { get: ppid, set: ppid });
  // console.time() may take a reading, so long as nothing is measured from it.
  const { hrtime } = process;
  const reading = onlyThese({}, 'a time that Node measures');
  const forLibrary = (/** @type {unknown} */ since) => (since ? hrtime(since) : reading);
  process.hrtime = Object.assign(forLibrary, hrtime);
  const used = 'nextTick exit hrtime uptime kill argv execArgv execPath cwd platform';
  for (const name of used.split(' '))
    watch(process, name, () => (host.touch(`process.${name}`), LATE[name]?.()));
  const pid = () => (host.touch('process.pid'), 41234 + 8887 * host.vary('process.pid'));
  watch(process, 'pid', pid, () => !host.isUnseen());
  const unknown = 'title version versions arch release config features argv0 debugPort binding';
  hide(process, 'process', `${unknown} moduleLoadList allowedNodeEnvironmentFlags finalization`);
  hide(process, 'process', 'constrainedMemory sourceMapsEnabled');
  lacks(process, 'process', 'mainModule');
  host.makeOpaque(process, 'process');
  allowNaming();

  intercept(process._events, 'warning', (print, self, args) =>
    require('./console').unlessOverheard(() => apply(print, self, args)),
  );
  intercept(process._events, 'newListener', (native, self, args) => {
    host.touch('process.on');
    if (host.backtrace().includes(' at once (')) host.touch('process.once');
    if (args[0] === 'multipleResolves') unmodelled('the multipleResolves event');
    if (args[0] === 'warning') setup.reach('warning-listener');
    return apply(native, self, args);
  });
  intercept(process, 'emitWarning', (native, self, args) => {
    setup.reach('warning');
    return apply(native, self, args);
  });
}

/** The library booted without an environment. */
function applySetup() {
  const { process } = library;
  if (!setup.printsWarnings || host.variable('NODE_NO_WARNINGS') === '1')
    process.removeAllListeners('warning');
  const debugged = host.variable('NODE_DEBUG');
  if (debugged) library.require('internal/util/debuglog').initializeDebugEnv(debugged);
  for (const name of setup.readByBoot)
    if (!/^NODE_(NO_WARNINGS|DEBUG)$/.test(name) && host.variable(name) !== undefined)
      host.caveat(`${name} is not modelled, and may change what this program does`);
}

module.exports = { applySetup, create, finish };
