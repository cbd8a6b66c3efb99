'use strict';
// The pipes of standard output and standard error.

const { ASYNC_ID } = require('./async_wrap');
const { out, err } = require('../kernel/output');
const { internalBinding } = require('./index');

const { streamBaseState, kBytesWritten, kLastWriteWasAsync } = internalBinding('stream_wrap');

class Pipe {
  #output = out;

  /** @param {number} descriptor */
  open(descriptor) {
    this.#output = descriptor === 1 ? out : err;
    return 0;
  }

  getAsyncId() {
    return ASYNC_ID;
  }

  get bytesWritten() {
    return this.#output.pipe.total;
  }

  /** @type {(request: object, data: string | Uint8Array) => number} */
  writeUtf8String(_request, data) {
    streamBaseState[kBytesWritten] = this.#output.send(data);
    streamBaseState[kLastWriteWasAsync] = 0;
    return 0;
  }

  /** @type {(request: object, data: Uint8Array) => number} */
  writeBuffer(request, data) {
    return this.writeUtf8String(request, data);
  }
}

module.exports = { Pipe };
