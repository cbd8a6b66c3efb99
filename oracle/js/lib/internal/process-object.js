'use strict';
// The members of the process object, made at boot. Other files get the object from process.js.

const host = require('./host');
const EventEmitter = require('../node/events');
const { emitExit, life, terminate } = require('./lifecycle');
const { lazy } = require('./members');
const { markOpaque } = require('./opaque');
const setup = require('./setup');
const { nextTick } = require('./ticks');
const { lacks, unmodelled } = require('./unmodelled');

/** @param {unknown} code */
function setExitCode(code) {
  if (code !== undefined && !Number.isInteger(code)) unmodelled('an exit code that is no integer');
  life.exitCode = /** @type {number | undefined} */ (code);
}

/**
 * Only the listeners run (exit-explicit).
 * @param {unknown[]} args
 */
function exit(...args) {
  // Some releases take an undefined argument for none, and some for a code (exit-undefined-code).
  const clears = args.length > 0 && args[0] === undefined && life.exitCode !== undefined;
  if (args[0] !== undefined || (clears && host.has('exit_takes_undefined'))) setExitCode(args[0]);
  emitExit(life.exitCode ?? 0);
  terminate(life.exitCode ?? 0);
}

/**
 * @param {unknown} warning
 * @param {any} [type] Or options.
 * @param {unknown} [code]
 */
function emitWarning(warning, type, code) {
  const options = typeof type === 'object' && type !== null ? type : { type, code };
  let error = warning;
  if (typeof warning === 'string') {
    const name = typeof options.type === 'string' && options.type ? options.type : 'Warning';
    error = Object.assign(new Error(warning), { name });
    for (const key of ['code', 'detail'])
      if (typeof options[key] === 'string') Object.assign(Object(error), { [key]: options[key] });
  } else if (!(warning instanceof Error)) {
    throw require('./errors').invalidArgType('warning', ['Error', 'string'], warning);
  }
  setup.reach('warning');
  nextTick(() => process.emit('warning', error));
}

/** Node turns whatever is stored into a string. */
function environment() {
  return new Proxy(setup.variables(), {
    set: (variables, name, value) => Reflect.set(variables, name, `${value}`),
  });
}

/** Node makes the path absolute, and leaves its symbolic links as they are. */
const entryAsGiven = () => require('../node/path').resolve(host.entry());

/** @param {string} what */
const varyingId = (what) => 41234 + 8887 * host.vary(what);

/** @type {any} */
const process = new EventEmitter();
markOpaque(process, 'process');

// Each is noted as used when the program first reads it.
const members = {
  nextTick: () => nextTick,
  exit: () => exit,
  stdout: () => require('./stdio').stdout,
  stderr: () => require('./stdio').stderr,
  hrtime: () => require('./clock').hrtime,
  uptime: () => require('./clock').uptime,
  kill: () => require('./signals').kill,
  pid: () => varyingId('process.pid'),
  ppid: () => varyingId('process.ppid') - 1,
  argv: () => [process.execPath, entryAsGiven(), ...host.scriptArguments()],
  execArgv: () => host.flags(),
  execPath: () => (host.vary('process.execPath') ? '/opt/node/bin/node' : '/usr/bin/node'),
  cwd: () => () => host.directory(),
  platform: () => 'linux',
  on: () => EventEmitter.prototype.on,
  once: () => EventEmitter.prototype.once,
};
for (const [name, load] of Object.entries(members)) {
  lazy(process, name, () => {
    host.touch(`process.${name}`);
    return load();
  });
}
lazy(process, 'env', environment);
process.emitWarning = emitWarning;
Object.defineProperties(process, {
  [Symbol.toStringTag]: { value: 'process' },
  _exiting: { get: () => life.exiting },
  exitCode: {
    get: () => life.exitCode,
    set(code) {
      host.touch('process.exitCode');
      setExitCode(code);
    },
    enumerable: true,
  },
});

lacks(process, 'process', `version versions arch release binding config dlopen title argv0 debugPort
  _getActiveRequests _getActiveHandles getActiveResourcesInfo reallyExit _rawDebug _tickCallback
  _fatalException loadEnvFile cpuUsage threadCpuUsage resourceUsage memoryUsage constrainedMemory
  availableMemory execve ref unref finalization openStdin stdin abort umask chdir report features
  getuid geteuid getgid getegid getgroups setuid seteuid setgid setegid setgroups initgroups domain
  allowedNodeEnvironmentFlags setUncaughtExceptionCaptureCallback sourceMapsEnabled mainModule
  hasUncaughtExceptionCaptureCallback addUncaughtExceptionCaptureCallback setSourceMapsEnabled
  getBuiltinModule noDeprecation throwDeprecation traceDeprecation moduleLoadList assert`);

module.exports = process;
