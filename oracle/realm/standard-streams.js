'use strict';
// process.stdout and process.stderr, which are Node's sockets on pipes.
//
// Most programs only ever log. So until one looks at a stream, or replaces something that a write
// would call, the stream *sleeps*: the console writes to a stand-in that does what could show.

const { internalBinding } = require('../bindings/index');
const ticks = require('../core/ticks');
const host = require('../engine/host');
const library = require('../engine/library');
const { setSignature, watch } = require('../engine/members');
const { apply, defineProperty, getOwnPropertyDescriptor, watchMethods } =
  require('../engine/natives');
const { err, out } = require('../core/output');

const { process } = library;
const console = library.require('internal/console/global');
const { Socket } = library.require('net');
const { Duplex, Readable, Stream, Writable } = library.require('stream');
const { write } = Socket.prototype;

/** The lowest of any release */
const HIGH_WATER_MARK = 16 * 1024;

const classes = [Socket, Duplex, Readable, Writable, Stream, library.require('events')];

/** @type {ReturnType<typeof watchMethods>} */
let findPatch;

function unknownCount() {
  host.doubt('bytesWritten of a standard stream, after the console has written, is not modelled');
  return 0;
}

class StandardStream {
  /** @type {any} Node's object, once the stream is awake. */
  #socket;
  /** It stands for the socket that Node would have made for a write which the stand-in took. */
  #spare;
  #make;
  #output;
  #afterWrite;
  #bindConsole;
  /** @type {{ run?: () => void, isLarge: boolean } | undefined} The tick that reports writes. */
  #report;
  #hasReported = false;

  /**
   * @param {string} name
   * @param {typeof out} output
   */
  constructor(name, output) {
    const { get } = /** @type {any} */ (getOwnPropertyDescriptor(process, name));
    this.#make = () => (internalBinding('process_methods').resetStdioForTesting(), get());
    this.#spare = this.#make();
    this.#output = output;
    this.#afterWrite = console[`_${name}ErrorHandler`];
    output.blocks = true;
    const socket = () => (this.#socket ??= this.#wake());
    setSignature(socket, 0, get.name);
    defineProperty(process, name, { get: socket });
    watch(process, name, () => void (host.touch(`process.${name}`), socket()));

    const bound = /** @type {any} */ (getOwnPropertyDescriptor(console, `_${name}`));
    this.#bindConsole = bound.set;
    defineProperty(console, `_${name}`, {
      get: () => (this.#sleeps() ? this : (socket(), bound.get())),
      set: (value) => (socket(), bound.set(value)),
    });
    watch(console, `_${name}`, () => void socket());
  }

  #sleeps() {
    return this.#socket === undefined && process.nextTick === ticks.nextTick && !findPatch();
  }

  /** Whether the program could get at what the console writes. */
  isSeen() {
    const socket = this.#socket;
    if (socket === undefined) return findPatch() !== undefined;
    const isIntact = socket.write === write && socket._write === Socket.prototype._write;
    return !isIntact || findPatch() !== undefined || console._stderr !== socket;
  }

  #wake() {
    this.#output.blocks = false;
    const report = this.#report;
    if (!report && !this.#hasReported) return this.#make();
    const patch = findPatch();
    if (report?.isLarge || (patch && patch.index < classes.length - 1))
      host.doubt('this use of a standard stream, after the console has written, is not modelled');
    this.#bindConsole((this.#socket = this.#spare));
    // To count the stand-in's bytes would keep histories from merging.
    defineProperty(this.#spare, '_bytesDispatched', { get: unknownCount });
    if (this.#hasReported) this.#repeatWrite()();
    if (report) report.run = this.#repeatWrite();
    return this.#spare;
  }

  /** Leaves the socket as the stand-in's writes would have, and returns their tick. */
  #repeatWrite() {
    const real = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(process, 'nextTick'));
    let tick = () => {};
    /** @type {typeof ticks.nextTick} */
    const keep = (callback, ...args) => void (tick = () => void apply(callback, undefined, args));
    defineProperty(process, 'nextTick', { value: keep });
    apply(write, this.#spare, ['', this.#afterWrite]);
    defineProperty(process, 'nextTick', real);
    return tick;
  }

  // What the console calls.

  listenerCount() {
    return 1;
  }

  removeListener() {}

  /** @param {string} text Consecutive writes share a tick (stdout-callback-tick). */
  write(text) {
    const size = this.#output.send(text);
    if (this.#report === undefined) {
      const report = (this.#report = { run: undefined, isLarge: false });
      ticks.nextTick(() => {
        this.#report = undefined;
        this.#hasReported = true;
        /** @type {any} */ (report).run?.();
      });
    }
    this.#report.isLarge ||= size >= HIGH_WATER_MARK;
  }
}

module.exports = {
  stdout: new StandardStream('stdout', out),
  stderr: new StandardStream('stderr', err),
  /** @param {() => void} change One of the oracle's own, to the methods of streams. */
  whileUnwatched(change) {
    const wasPatched = findPatch?.();
    change();
    if (!wasPatched) findPatch = watchMethods(classes.map((Class) => Class.prototype));
  },
};
