'use strict';
// Questions about a stream that may be one of node:stream's or an outgoing HTTP message.

const { AbortError } = require('../errors');
const { unmodelled } = require('../unmodelled');
const { LIFE, OUTGOING, SINK, SOURCE, hiddenKey } = require('./base');

/**
 * Undecided for what only looks like a stream, such as process.stdout or a web stream.
 * @param {any} value
 * @param {string} use
 */
function isStream(value, use) {
  if (value?.[LIFE] || value?.[OUTGOING]) return true;
  const has = (/** @type {string} */ name) => typeof value?.[name] === 'function';
  if (has('getReader') || has('getWriter') || (has('on') && (has('write') || has('pipe')))) {
    unmodelled(`${use} on ${value._isStdio ? 'a standard stream' : 'a foreign kind of stream'}`);
  }
  return false;
}

/**
 * Node takes an outgoing message for readable, since it has a pipe() method.
 * @param {any} stream
 */
const hasReadSide = (stream) => !stream[SINK] || Boolean(stream[SOURCE]?.enabled);

/** @param {any} stream */
function hasWriteSide(stream) {
  return typeof stream.write === 'function' && (!stream[SOURCE] || stream[SINK]?.enabled !== false);
}

/**
 * @param {any} stream
 * @returns {boolean | null} Null if the stream does not say.
 */
function isReadable(stream) {
  return typeof stream?.readable === 'boolean' ? stream.readable && !stream.destroyed : null;
}

/**
 * @param {any} stream
 * @returns {boolean | null} Null if the stream does not say.
 */
function isWritable(stream) {
  if (typeof stream?.writable !== 'boolean') return null;
  return stream.writable && !stream.destroyed && !stream.writableEnded;
}

/**
 * Everything has been read, though 'end' may be yet to come.
 * @param {any} stream
 */
function isReadOut(stream) {
  const source = stream[SOURCE];
  if (!source || !hasReadSide(stream) || source.life.error) return false;
  return source.endEmitted || (source.exhausted && source.length === 0);
}

/**
 * Everything has been written, though 'finish' may be yet to come.
 * @param {any} stream
 */
function isWrittenOut(stream) {
  if (!hasWriteSide(stream)) return false;
  const sink = stream[SINK];
  return stream.writableFinished || Boolean(sink?.ended && sink.length === 0 && !sink.life.error);
}

/** @param {any} stream */
function willClose(stream) {
  const life = stream[LIFE];
  return life
    ? life.autoDestroy && life.emitClose && !life.closed
    : stream[OUTGOING] === 'response';
}

/** Lets a stream give up in a way of its own: an HTTP message may spare or abort its connection. */
const GIVE_UP = hiddenKey('give up');

/**
 * Destroys a stream that its consumer has no more use for.
 * @param {any} stream
 * @param {unknown} [cause]
 */
function giveUp(stream, cause) {
  if (stream.destroyed) return;
  const error = cause || (isReadable(stream) || isWritable(stream) ? new AbortError() : cause);
  if (stream[GIVE_UP]) stream[GIVE_UP](error);
  else stream.destroy(error);
}

module.exports = {
  GIVE_UP,
  giveUp,
  hasReadSide,
  hasWriteSide,
  isReadOut,
  isReadable,
  isStream,
  isWritable,
  isWrittenOut,
  willClose,
};
