'use strict';
// node:child_process, for programs that cannot be started (spawn-failure). A child that would
// really start is undecided.

const { errnoOf } = require('../internal/fs/failure');
const { runNow, single } = require('../internal/fs/jobs');
const overlay = require('../internal/fs/overlay');
const { Handle, Kind } = require('../internal/handle');
const host = require('../internal/host');
const { markOpaque } = require('../internal/opaque');
const { nextTick } = require('../internal/ticks');
const { lacks, onlyThese, unmodelled } = require('../internal/unmodelled');
const EventEmitter = require('./events');

const starts = () => unmodelled('a child process that really starts');

/**
 * @param {string} path
 * @returns {string} Why it cannot be executed.
 */
function obstacleAt(path) {
  const inode = runNow(single([path], [], () => overlay.find(path)));
  if (typeof inode === 'string') return inode;
  return inode.kind === 'file' ? (overlay.denies(inode, 1) ?? starts()) : 'EACCES';
}

/**
 * @param {string} file
 * @returns {string} The errors that Node reports later; it throws the others.
 */
function obstacleTo(file) {
  const env = Reflect.get(require('../internal/process'), 'env');
  const { PATH = '/usr/local/bin:/bin:/usr/bin' } = env;
  const inPath = () => PATH.split(':').map((/** @type {string} */ dir) => `${dir || '.'}/${file}`);
  /** @type {string[]} */
  const codes = (file.includes('/') ? [file] : inPath()).map(obstacleAt);
  const other = codes.find((code) => code !== 'ENOENT' && code !== 'EACCES');
  if (other) unmodelled(`a spawn that fails with ${other}`);
  return codes.includes('EACCES') ? 'EACCES' : 'ENOENT';
}

/**
 * @param {string} syscall
 * @param {any[]} given A file, then optional arguments and options.
 * @param {string[]} known The options that make no difference to a failure, or are modelled.
 */
function attempt(syscall, [file, ...rest], known) {
  /** @type {string[]} */
  const args = Array.isArray(rest[0]) ? [...rest.shift()] : [];
  const [options = {}] = rest;
  const plain = [file, ...args].every((word) => typeof word === 'string' && !word.includes('\0'));
  if (!plain || file === '' || Object(options) !== options || rest.length > 1) {
    unmodelled(`these arguments of ${syscall}`);
  }
  if (options.shell) starts();
  const code = obstacleTo(file);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) unmodelled(`the option "${unknown}" of ${syscall}`);
  const error = Object.assign(new Error(`${syscall} ${file} ${code}`), {
    errno: errnoOf(code),
    code,
    syscall: `${syscall} ${file}`,
    path: String(file),
    spawnargs: args,
  });
  return { error, options };
}

/**
 * @param {any} stdio
 * @returns {boolean[]} Which of the three standard streams are pipes.
 */
function pipesIn(stdio = 'pipe') {
  const kinds = Array.isArray(stdio) ? stdio : [stdio, stdio, stdio];
  const known = kinds.every((kind) => ['pipe', 'ignore', 'inherit'].includes(kind));
  if (!known || kinds.length !== 3) unmodelled('this stdio option');
  return kinds.map((kind) => kind === 'pipe');
}

/** @param {number} fd */
function openPipe(fd) {
  const { DeadPipe } = require('../internal/dead-pipe');
  return new DeadPipe(fd > 0);
}

class ChildProcess extends EventEmitter {
  /** The process itself, and each pipe from it. */
  #open = 1;
  #handle = new Handle(Kind.SIGNAL, {});
  /** @type {number | null} */
  exitCode = null;
  signalCode = null;
  connected = false;
  killed = false;
  pid = undefined;

  /**
   * @param {ReturnType<typeof attempt>['error']} error
   * @param {boolean[]} pipes
   */
  constructor(error, pipes) {
    super();
    this.spawnfile = error.path;
    this.spawnargs = [error.path, ...error.spawnargs];
    // The forked process has exited. Its SIGCHLD has no callback, but makes the next poll look at
    // signals, so that one sent during that poll is served in it. Another thread may catch it late.
    if (!host.late()) this.#handle.wake();
    nextTick(() => this.#fail(error));
    this.stdio = pipes.map((piped, fd) => (piped ? openPipe(fd) : null));
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    for (const pipe of [this.stdout, this.stderr]) {
      if (pipe?.on('close', () => this.#release())) this.#open++;
    }
  }

  /** @param {{ errno: number }} error */
  #fail(error) {
    this.exitCode = error.errno;
    this.stdin?.destroy();
    this.#handle.close();
    this.emit('error', error);
    nextTick(() => {
      for (const pipe of this.stdio) if (pipe?.readable) pipe.resume();
    });
    this.#release();
  }

  #release() {
    if (--this.#open === 0) this.emit('close', this.exitCode, this.signalCode);
  }
}
markOpaque(ChildProcess.prototype, 'a child process');
lacks(ChildProcess.prototype, 'ChildProcess', 'kill ref spawn unref');

/** @param {unknown[]} args */
function spawn(...args) {
  const { error, options } = attempt('spawn', args, ['stdio']);
  return new ChildProcess(error, pipesIn(options.stdio));
}

/** @param {any[]} args */
function execFile(...args) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
  const { error } = attempt('spawn', args, []);
  const child = new ChildProcess(error, pipesIn());
  const outputs = [child.stdout, child.stderr];
  for (const pipe of outputs) pipe?.setEncoding('utf8').on('data', () => {});
  return child.on('error', () => {
    for (const pipe of outputs) pipe?.destroy();
    callback?.(Object.assign(error, { cmd: child.spawnargs.join(' ') }), '', '');
  });
}

/** @param {unknown[]} args */
const promisedExecFile = (...args) =>
  new Promise((_resolve, reject) => {
    /** @type {(error: Error, stdout: string, stderr: string) => void} */
    const fail = (error, stdout, stderr) => reject(Object.assign(error, { stdout, stderr }));
    execFile(...args, fail);
  });
Object.assign(execFile, { [Symbol.for('nodejs.util.promisify.custom')]: promisedExecFile });

/** @param {unknown[]} args */
function spawnSync(...args) {
  const { error } = attempt('spawnSync', args, ['stdio', 'encoding']);
  const result = { error, status: null, signal: null, output: null, pid: 0 };
  markOpaque(result, 'the result of spawnSync');
  lacks(result, 'the result of spawnSync', 'stdout stderr');
  return result;
}

module.exports = onlyThese(
  { exec: starts, execFile, execSync: starts, fork: starts, spawn, spawnSync },
  'child_process',
);
