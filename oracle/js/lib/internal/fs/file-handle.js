'use strict';
// What fs.promises.open gives.

const EventEmitter = require('../../node/events');
const { markOpaque } = require('../opaque');
const { lacks } = require('../unmodelled');
const { callPromise } = require('./forms');
const { numberFor } = require('./open-file');

/** @typedef {InstanceType<typeof import('./open-file').OpenFile>} File */

/**
 * @param {string} count The name under which a read or a write reports its count.
 * @returns {(result: [number, unknown]) => object}
 */
const counted =
  (count) =>
  ([bytes, buffer]) => {
    const result = { [count]: bytes, buffer };
    markOpaque(result, 'the result of a read or write, whose prototype differs between releases');
    return result;
  };

class FileHandle extends EventEmitter {
  #file;
  /** The calls in flight, and one more until close() is called. */
  #holders = 1;
  #closed = false;
  /** @type {Promise<void> | undefined} */
  #closing;
  #whenReleased = () => {};
  /** @type {number | undefined} */
  #number;

  /** @param {File} file */
  constructor(file) {
    super();
    this.#file = file;
  }

  get fd() {
    return this.#closed ? -1 : (this.#number ??= numberFor(this.#file));
  }

  /**
   * @param {string} name
   * @param {unknown[]} args
   * @param {(value: any) => unknown} [convert]
   */
  async #call(name, args, convert) {
    if (this.#closed) {
      throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name });
    }
    this.#holders++;
    try {
      return await callPromise(name, [this.#file, ...args], convert);
    } finally {
      this.#release();
    }
  }

  #release() {
    if (--this.#holders > 0) return;
    this.#closed = true;
    callPromise('close', [this.#file]).then(this.#whenReleased);
  }

  /** The file is closed once the calls in flight have ended. */
  close = () => {
    if (this.#closed) return Promise.resolve();
    if (this.#closing) return this.#closing;
    this.#closing = new Promise((resolve) => {
      this.#whenReleased = () => resolve();
    });
    this.#release();
    this.emit('close');
    return this.#closing;
  };

  /** @param {unknown[]} args */
  read(...args) {
    return this.#call('read', args, counted('bytesRead'));
  }

  /** @param {unknown[]} args */
  write(...args) {
    return this.#call('write', args, counted('bytesWritten'));
  }

  /** @param {unknown[]} args */
  readFile(...args) {
    return this.#call('readFile', args);
  }

  /** @param {unknown[]} args */
  writeFile(...args) {
    return this.#call('writeFile', args);
  }

  /** @param {unknown[]} args */
  appendFile(...args) {
    return this.#call('writeFile', args);
  }

  /** @param {unknown[]} args */
  stat(...args) {
    return this.#call('fstat', args);
  }

  /** @param {unknown[]} args */
  truncate(...args) {
    return this.#call('ftruncate', args);
  }

  sync() {
    return this.#call('fsync', []);
  }

  datasync() {
    return this.#call('fdatasync', []);
  }
}
markOpaque(FileHandle.prototype, 'a FileHandle');
lacks(
  FileHandle.prototype,
  'FileHandle',
  `chmod chown createReadStream createWriteStream getAsyncId pull pullSync readLines
   readableWebStream readv utimes writer writev`,
);

module.exports = { FileHandle };
