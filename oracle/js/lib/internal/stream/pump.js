'use strict';
// Writes an iterable to a stream, for a pipeline.

const { Loop } = require('../../engine/async-iteration');
const errors = require('./errors');
const { finished } = require('./finished');

/** Waits for a stream to drain, finish or fail. */
class Gate {
  /** @type {unknown} */
  error;
  open = () => {};

  /** @param {any} stream */
  constructor(stream) {
    /** @param {unknown} error */
    const signal = (error) => {
      if (error) this.error = error;
      this.open();
    };
    stream.on('drain', signal);
    const stopWatching = finished(stream, { readable: false }, signal);
    this.remove = () => {
      stopWatching();
      stream.off('drain', signal);
    };
  }

  /** @returns {Promise<void>} */
  wait() {
    return new Promise((resolve, reject) => {
      this.open = () => (this.error ? reject(this.error) : resolve());
      if (this.error) this.open();
    });
  }
}

/**
 * @param {unknown} iterable
 * @param {any} stream
 * @param {boolean} end
 * @param {(error?: unknown) => void} done
 */
async function pump(iterable, stream, end, done) {
  const gate = new Gate(stream);
  /** @type {Loop | undefined} */
  let loop;
  try {
    if (stream.writableNeedDrain) await gate.wait();
    loop = new Loop(iterable);
    while (loop.take(await loop.next())) {
      if (!stream.write(loop.value)) await gate.wait();
    }
    if (end) {
      stream.end();
      await gate.wait();
    }
    done();
  } catch (error) {
    try {
      if (loop?.leave()) await loop.close();
    } catch {
      // As in `for await`, the first error is the one that counts.
    }
    done(errors.combine(gate.error, error));
  } finally {
    gate.remove();
  }
}

module.exports = { pump };
