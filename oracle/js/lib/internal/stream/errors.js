'use strict';
// The errors that streams raise.

const { AbortError, codedError } = require('../errors');

/**
 * @param {string} code
 * @param {string} message
 * @param {ErrorConstructor} [Type]
 */
const plain = (code, message, Type) => () => codedError(Type ?? Error, code, message);

/**
 * One error that stands for two, where a second arose while the first was being handled.
 * @param {any} first
 * @param {any} second
 */
function combine(first, second) {
  if (!first || !second || first === second) return first || second;
  if (!Array.isArray(second.errors)) {
    return Object.assign(new AggregateError([second, first], second.message), {
      code: second.code,
    });
  }
  second.errors.push(first);
  return second;
}

module.exports = {
  combine,
  /** @param {{ reason: unknown }} signal */
  aborted: (signal) => new AbortError(undefined, { cause: signal.reason }),
  /** @param {string} method */
  destroyed: (method) =>
    codedError(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  /** @param {string} method */
  notImplemented: (method) =>
    codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${method}() method is not implemented`),
  alreadyFinished: plain(
    'ERR_STREAM_ALREADY_FINISHED',
    'Cannot call end after a stream was finished',
  ),
  cannotPipe: plain('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  multipleCallback: plain('ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  nullValue: plain('ERR_STREAM_NULL_VALUES', 'May not write null values to stream', TypeError),
  prematureClose: plain('ERR_STREAM_PREMATURE_CLOSE', 'Premature close'),
  pushAfterEof: plain('ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unshiftAfterEnd: plain('ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: plain('ERR_STREAM_WRITE_AFTER_END', 'write after end'),
};
