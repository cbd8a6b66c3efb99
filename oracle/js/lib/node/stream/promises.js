'use strict';
// node:stream/promises.

const host = require('../../internal/host');
const { validateBoolean } = require('../../internal/errors');
const { isIterable } = require('../../internal/stream/consume');
const { finished: watch } = require('../../internal/stream/finished');
const { runPipeline } = require('../../internal/stream/pipeline');
const { isStream } = require('../../internal/stream/traits');

/**
 * @param {unknown} stream
 * @param {{ cleanup?: boolean }} [options]
 * @returns {Promise<void>}
 */
function finished(stream, options) {
  const cleans = options?.cleanup && host.has('finished_takes_cleanup');
  if (cleans) validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const cleanUp = watch(stream, options, (/** @type {unknown} */ error) => {
      if (cleans) cleanUp();
      if (error) reject(error);
      else resolve();
    });
  });
}

/** @param {unknown} value */
function isOptions(value) {
  if (value === null || typeof value !== 'object') return false;
  return !isStream(value, 'pipeline()') && !isIterable(value);
}

/** @param {...any} stages The last may be options. */
function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const options = isOptions(stages[stages.length - 1]) ? stages.pop() : {};
    runPipeline(stages, options, (error, value) => (error ? reject(error) : resolve(value)));
  });
}

module.exports = { finished, pipeline };
