'use strict';
// Writes an iterable to a stream, for a pipeline.

const { openAsync } = require('./consume');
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
  /** @type {AsyncIterator<unknown> | undefined} Set while a failure must close the iterator. */
  let interrupted;
  try {
    if (stream.writableNeedDrain) await gate.wait();
    const iterator = openAsync(iterable);
    for (let step = await iterator.next(); !step.done; step = await iterator.next()) {
      interrupted = iterator;
      if (!stream.write(step.value)) await gate.wait();
      interrupted = undefined;
    }
    if (end) {
      stream.end();
      await gate.wait();
    }
    done();
  } catch (error) {
    try {
      if (interrupted?.return) await interrupted.return();
    } catch {
      // As in `for await`, the first error is the one that counts.
    }
    done(errors.combine(gate.error, error));
  } finally {
    gate.remove();
  }
}

module.exports = { pump };
