'use strict';
// fs.ReadStream and fs.WriteStream on a path. Each step is a call of node:fs, so a trip.

const fs = require('../../node/fs');
const { Readable, Writable, finished } = require('../../node/stream');
const { watchedProperty } = require('../../engine/program-reads');
const { codedError } = require('../errors');
const { markOpaque } = require('../opaque');
const { hiddenKey } = require('../stream/base');
const { nextTick } = require('../ticks');
const { lacks } = require('../unmodelled');
const { bufferClass, refuse, toCount, toOptions, toPath } = require('./arguments');
const { callBack } = require('./forms');
const { newJobId, numberFor, putOffNumber } = require('./open-file');

/** @typedef {(error?: any) => void} Callback */

const OPTIONS = ['flags', 'encoding', 'mode', 'start', 'highWaterMark', 'emitClose', 'signal'];
const READ_AHEAD = 64 * 1024;

const BACKING = hiddenKey('backing');
const fdProperty = watchedProperty(
  (stream) => stream[BACKING].number(),
  (stream, fd) => Object.assign(stream[BACKING], { fd, isNumbered: true }),
);

/**
 * The open file behind a stream, which is closed only between two transfers. It gets a number only
 * if the program asks, since a second engine must then follow the run.
 */
class Backing {
  /**
   * @param {ReadStream | WriteStream} stream
   * @param {unknown} flags
   * @param {unknown} start
   */
  constructor(stream, flags, start) {
    this.stream = stream;
    this.flags = flags;
    this.position = start === undefined ? null : toCount(start, 'position');
    this.busy = false;
    /** @type {Callback | undefined} */
    this.whenIdle = undefined;
    /** @type {any} The file, or whatever the stream's `fd` holds. */
    this.fd = null;
    this.isNumbered = true;
    this.jobId = newJobId();
    Object.defineProperties(stream, { fd: fdProperty, [BACKING]: { value: this } });
  }

  number() {
    if (!this.isNumbered) this.stream.fd = numberFor(this.fd);
    return this.fd;
  }

  /** @param {Callback} done */
  open(done) {
    const { stream } = this;
    /** @type {(error: unknown, file: any) => unknown} */
    const opened = (error, file) => {
      if (error) return done(error);
      file.jobId = this.jobId;
      const isHeard = stream.listenerCount('open') > 0 || stream.emit !== Readable.prototype.emit;
      if (isHeard) numberFor(file);
      else putOffNumber(file);
      Object.assign(this, { fd: file, isNumbered: false });
      done();
      stream.emit('open', isHeard && numberFor(file));
      return stream.emit('ready');
    };
    callBack('open', [stream.path, this.flags, opened]);
  }

  /**
   * @param {'read' | 'write'} call
   * @param {Uint8Array} buffer
   * @param {(error: any, count: number) => void} done
   */
  transfer(call, buffer, done) {
    this.busy = true;
    /** @type {(error: unknown, count: number) => void} */
    const after = (error, count) => {
      this.busy = false;
      if (this.position !== null) this.position += count;
      done(error, count);
    };
    fs[call](this.fd, buffer, 0, buffer.length, this.position, after);
  }

  /**
   * @param {unknown} reason
   * @param {Callback} done
   */
  close(reason, done) {
    const { stream } = this;
    if (this.busy) {
      this.whenIdle = (error) => this.close(reason || error, done);
    } else if (this.fd === null) {
      done(reason);
    } else {
      fs.close(this.fd, (/** @type {unknown} */ error) => done(error || reason));
      stream.fd = null;
    }
  }
}

class ReadStream extends Readable {
  #backing;
  #left;
  /** @type {number | null} */
  fd = null;
  bytesRead = 0;

  /**
   * @param {unknown} path
   * @param {unknown} [given]
   */
  constructor(path, given) {
    const known = [...OPTIONS, 'end'];
    const { flags = 'r', start, end = Infinity, ...options } = toOptions(given, known);
    super({ ...options, highWaterMark: options.highWaterMark ?? READ_AHEAD });
    this.path = toPath(path);
    this.#backing = new Backing(this, flags, start);
    this.#left = (end === Infinity ? end : toCount(end, 'position')) - (start ?? 0) + 1;
    if (this.#left < 1) refuse('range');
  }

  get pending() {
    return this.#backing.fd === null;
  }

  /** @param {Callback} done */
  _construct(done) {
    this.#backing.open(done);
  }

  _read(wanted = READ_AHEAD) {
    const size = Math.min(wanted, this.#left - this.bytesRead);
    if (size <= 0) {
      this.push(null);
      return;
    }
    const buffer = bufferClass().alloc(size);
    this.#backing.transfer('read', buffer, (error, count) => {
      if (this.destroyed) return this.#backing.whenIdle?.(error);
      if (error) return this.destroy(error);
      this.bytesRead += count;
      return this.push(count > 0 ? buffer.subarray(0, count) : null);
    });
  }

  /**
   * @param {unknown} error
   * @param {Callback} done
   */
  _destroy(error, done) {
    this.#backing.close(error, done);
  }

  /** @param {Callback} [callback] */
  close(callback) {
    if (typeof callback === 'function') finished(this, callback);
    this.destroy();
  }
}

class WriteStream extends Writable {
  #backing;
  /** @type {number | null} */
  fd = null;
  bytesWritten = 0;

  /**
   * @param {unknown} path
   * @param {unknown} [given]
   */
  constructor(path, given) {
    const { flags = 'w', start, encoding, ...options } = toOptions(given, OPTIONS);
    super(options);
    this.path = toPath(path);
    this.#backing = new Backing(this, flags, start);
    if (encoding) this.setDefaultEncoding(encoding);
  }

  get pending() {
    return this.#backing.fd === null;
  }

  /** @param {Callback} done */
  _construct(done) {
    this.#backing.open(done);
  }

  /**
   * @param {Uint8Array} data
   * @param {string} call How an error names the write.
   * @param {Callback} done
   */
  #send(data, call, done) {
    this.#backing.transfer('write', data, (failure, count) => {
      const cutOff = this.destroyed;
      let error = failure ?? undefined;
      if (cutOff && require('../host').has('destroy_fails_file_write')) {
        const message = `Cannot call ${call} after a stream was destroyed`;
        error ??= codedError(Error, 'ERR_STREAM_DESTROYED', message);
      }
      if (!error && !cutOff) this.bytesWritten += count;
      done(error);
      if (cutOff) this.#backing.whenIdle?.(error);
    });
  }

  /**
   * @param {Uint8Array} data
   * @param {string} _encoding
   * @param {Callback} done
   */
  _write(data, _encoding, done) {
    this.#send(data, 'write', done);
  }

  /**
   * @param {{ chunk: Uint8Array }[]} writes
   * @param {Callback} done
   */
  _writev(writes, done) {
    this.#send(bufferClass().concat(writes.map(({ chunk }) => chunk)), 'writev', done);
  }

  /**
   * @param {unknown} error
   * @param {Callback} done
   */
  _destroy(error, done) {
    this.#backing.close(error, done);
  }

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback && this.closed) {
      nextTick(callback);
      return;
    }
    if (callback) this.on('close', callback);
    this.end();
  }
}

for (const [name, { prototype }] of Object.entries({ ReadStream, WriteStream })) {
  markOpaque(prototype, 'a file stream');
  lacks(prototype, `fs.${name}`, 'autoClose destroySoon flags mode open pos start');
}

module.exports = { ReadStream, WriteStream };
