'use strict';
// node:stream.

const { fitToRelease } = require('../internal/members');
const { Stream } = require('../internal/stream/base');
const { Duplex, PassThrough, Transform } = require('../internal/stream/duplex');
const { addAbortSignal, finished } = require('../internal/stream/finished');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = require('../internal/stream/options');
const { pipeline } = require('../internal/stream/pipeline');
const { Readable } = require('../internal/stream/readable');
const { isReadable, isWritable } = require('../internal/stream/traits');
const { Writable } = require('../internal/stream/writable');
const { lacks } = require('../internal/unmodelled');
const promises = require('./stream/promises');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
Object.assign(finished, { [PROMISIFIED]: promises.finished });
Object.assign(pipeline, { [PROMISIFIED]: promises.pipeline });

// Stream inherits the functions of node:events.
fitToRelease(require('./events'), 'events');
lacks(Stream, 'stream', 'compose destroy duplexPair isDestroyed isDisturbed isErrored');

module.exports = Object.assign(Stream, {
  Duplex,
  PassThrough,
  Readable,
  Stream,
  Transform,
  Writable,
  addAbortSignal,
  finished,
  getDefaultHighWaterMark,
  isReadable,
  isWritable,
  pipeline,
  promises,
  setDefaultHighWaterMark,
});
