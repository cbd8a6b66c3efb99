'use strict';
// What TCP sockets and pipes have in common: reading, writing and shutting down. Node's library
// builds the rest on these (socket-end-order, socket-timeout, socket-destroy-ticks).

const { progress } = require('../core/steps');
const { bytesOf, totalSize } = require('../engine/bytes');
const library = require('../engine/library');
const { define } = require('../engine/natives');
const { lacks, unmodelled } = require('../engine/unmodelled');
const { Channel } = require('../kernel/sockets/channel');
const { HandleWrap, errno } = require('./handle-wrap');
const { codedError, internalBinding } = require('./index');

/** @typedef {ReturnType<import('../core/handle').Turn>} Turn */
/** @typedef {string | Uint8Array} Chunk A string is to be written as UTF-8. */

/**
 * Takes a write as Channel.write does, and gives its size too.
 * @typedef {(chunks: Chunk[], done: (code?: string) => void) => [string | undefined, number]} Sink
 */

const binding = internalBinding('stream_wrap');
const { owner_symbol: OWNER } = internalBinding('symbols');
const { Buffer } = library.require('buffer');
const { alloc, byteLength } = Buffer;

const READ_BYTES = 64 << 10;

/** Node's array of results. A size is forgotten once read, or it would tell histories apart. */
const state = [...binding.streamBaseState];
for (const index of [binding.kReadBytesOrError, binding.kBytesWritten]) {
  let kept = 0;
  const get = () => {
    const value = kept;
    kept = 0;
    return value;
  };
  const set = (/** @type {number} */ value) => void (kept = value);
  Object.defineProperty(state, index, { get, set });
}

class WriteWrap {}
class ShutdownWrap {}

/** @type {(data: Chunk, encoding?: string) => Chunk} */
function encode(data, encoding) {
  if (typeof data !== 'string' || !encoding || /^(utf-?8|buffer)$/i.test(encoding)) return data;
  const bytes = alloc(byteLength(data, encoding));
  return bytes.subarray(0, bytes.write(data, encoding));
}

/**
 * Part of a bulk write has arrived, in pieces of unknown number. The program must not see them.
 * @param {any} socket
 * @returns {boolean} Whether the socket throws them away.
 */
function readBlindly(socket) {
  const refuse = () => unmodelled('looking at the data of a large write, whose pieces vary,');
  if (socket.timeout || socket.listenerCount('data') || socket.listenerCount('readable')) refuse();
  lacks(socket, 'after a large write, socket', 'readableLength setTimeout');
  const count = () => Reflect.get(Object.getPrototypeOf(socket), 'bytesRead', socket);
  const get = () => (socket.readableEnded ? count() : refuse());
  Object.defineProperty(socket, 'bytesRead', { get, configurable: true });
  const { read } = Object.getPrototypeOf(socket);
  define(socket, 'read', (/** @type {unknown} */ size) =>
    socket.readableFlowing ? read.call(socket, size) : refuse(),
  );
  socket.on('newListener', (/** @type {unknown} */ name) => {
    if (name === 'data' || name === 'readable') refuse();
  });
  if (socket.readableFlowing) return Boolean(socket.on('pause', refuse));
  // The socket would fill its buffer and stop. It starts again when the program resumes it.
  socket._handle.readStop();
  return (socket._handle.reading = socket._readableState.reading = false);
}

/** @type {(stream: LibuvStreamWrap) => Channel} Its `handle` is the one that the model knows. */
let channelOf;

/**
 * Lets a native listener, such as the HTTP parser, have a stream's data in the place of `onread`,
 * which still hears of errors and of the end. The listener is part of the poll turn: it yields each
 * of its callbacks into the program. Undefined gives the data back to `onread`.
 * @type {(stream: LibuvStreamWrap, reader?: (bytes: Uint8Array) => Turn) => void}
 */
let setReader;

/** @type {(stream: LibuvStreamWrap, sink: Sink) => void} Sends its writes elsewhere. */
let setSink;

class LibuvStreamWrap extends HandleWrap {
  /** @type {Channel | undefined} Made on first use, which a standard stream may never have. */
  #channel;
  /** @type {Sink | undefined} */
  #sink;
  /** @type {((bytes: Uint8Array) => Turn) | undefined} */
  #reader;
  /** @type {Uint8Array | undefined} The program's own, to read into. */
  #userBuffer;
  /** @type {any} */
  #onread;
  #bytesWritten = 0;
  #isWriting = false;
  #isShut = false;

  constructor() {
    super(() => channelOf(this));
  }

  static {
    channelOf = (stream) =>
      (stream.#channel ??= new Channel({
        room: () => stream.#userBuffer?.length ?? READ_BYTES,
        data: (bytes) => stream.#reader?.(bytes) ?? stream.#deliver(bytes),
        end: (code) => stream.#announce(errno(code)),
        bulk: () =>
          stream.#reader || stream.#userBuffer
            ? unmodelled('reading a large write, whose pieces vary,')
            : readBlindly(Reflect.get(stream, OWNER)),
      }));
    setReader = (stream, reader) => void (stream.#reader = reader);
    setSink = (stream, sink) => void (stream.#sink = sink);
  }

  /** @type {(bytes: Uint8Array) => Turn} */
  *#deliver(bytes) {
    this.#userBuffer?.set(bytes);
    yield () => {
      const next = this.#announce(bytes.length, this.#userBuffer ? undefined : bytes.buffer);
      if (this.#userBuffer && next) this.useUserBuffer(next);
    };
  }

  /** @type {(countOrError: number, buffer?: ArrayBufferLike) => any} */
  #announce(countOrError, buffer) {
    progress.scratch = state;
    state[binding.kReadBytesOrError] = countOrError;
    return this.#onread(buffer);
  }

  get onread() {
    return this.#onread;
  }

  set onread(callback) {
    this.#onread = callback;
  }

  /** @param {Uint8Array} buffer */
  useUserBuffer(buffer) {
    this.#userBuffer = buffer.length > 0 ? buffer : unmodelled('reading into an empty buffer');
  }

  readStart() {
    const channel = channelOf(this);
    if (channel.handle.closing) return errno('EINVAL');
    if (channel.reading) return errno('EALREADY');
    if (!channel.endpoint) return errno('ENOTCONN');
    channel.setReading(true);
    return 0;
  }

  readStop() {
    if (this.#channel?.reading) this.#channel.setReading(false);
    return 0;
  }

  /** @param {any} request */
  shutdown(request) {
    const channel = channelOf(this);
    const isOpen = (this.#sink || channel.endpoint) && !channel.handle.closing;
    if (this.#isShut || !isOpen) return errno('ENOTCONN');
    this.#isShut = true;
    channel.shutDown((code) => request.oncomplete(errno(code)));
    return 0;
  }

  /** @type {Sink} */
  #send(chunks, done) {
    const channel = this.#channel;
    const isOpen = (this.#sink || channel?.endpoint) && !channel?.handle.closing;
    if (isOpen && this.#sink && !this.#isShut) return this.#sink(chunks, done);
    const buffers = chunks.map(bytesOf);
    const refusal = isOpen ? this.#isShut && 'EPIPE' : 'EBADF';
    return [refusal || channel?.write(buffers, done), totalSize(buffers)];
  }

  /**
   * Node 26 passes no request, and wants one back if the write goes on.
   * @type {(request: any, chunks: Chunk[]) => unknown}
   */
  #write(request, chunks) {
    const [code, size] = this.#send(chunks, (result) => {
      this.#isWriting = false;
      request.oncomplete(errno(result));
    });
    this.#isWriting = code === 'EAGAIN';
    this.#bytesWritten += size;
    progress.scratch = state;
    state[binding.kBytesWritten] = size;
    state[binding.kLastWriteWasAsync] = +this.#isWriting;
    if (!this.#isWriting) return errno(code);
    return request ? 0 : (request = Object.assign(new WriteWrap(), { writeStatus: null }));
  }

  /** @type {(request: unknown, list: any[], areAllBuffers: boolean) => unknown} */
  writev(request, list, areAllBuffers) {
    const chunks = areAllBuffers ? list : [];
    for (let i = 0; !areAllBuffers && i < list.length; i += 2)
      chunks.push(encode(list[i], list[i + 1]));
    return this.#write(request, chunks);
  }

  /** @type {(request: unknown, bytes: Uint8Array) => unknown} */
  writeBuffer(request, bytes) {
    if (ArrayBuffer.isView(bytes)) return this.#write(request, [bytes]);
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'Second argument must be a buffer');
  }

  /** @type {(request: unknown, text: string) => unknown} */
  writeUtf8String(request, text) {
    return this.#write(request, [text]);
  }

  /** @type {(request: unknown, text: string) => unknown} */
  writeLatin1String(request, text) {
    return this.#write(request, [encode(text, 'latin1')]);
  }

  /** @type {(request: unknown, text: string) => unknown} */
  writeAsciiString(request, text) {
    return this.#write(request, [encode(text, 'ascii')]);
  }

  /** @type {(request: unknown, text: string) => unknown} */
  writeUcs2String(request, text) {
    return this.#write(request, [encode(text, 'ucs2')]);
  }

  get isStreamBase() {
    return true;
  }

  get bytesRead() {
    return this.#channel?.bytesRead ?? 0;
  }

  get bytesWritten() {
    return this.#bytesWritten;
  }

  get writeQueueSize() {
    return this.#isWriting ? unmodelled('a time-out during a large write, or its progress,') : 0;
  }
}
lacks(LibuvStreamWrap.prototype, "a socket's handle", 'fd setBlocking _externalStream');

module.exports = {
  LibuvStreamWrap,
  ShutdownWrap,
  WriteWrap,
  channelOf,
  setReader,
  setSink,
  streamBaseState: state,
};
