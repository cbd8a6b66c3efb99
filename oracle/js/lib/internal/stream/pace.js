'use strict';
// Who sets the pace of a readable stream: its 'data' listeners, a 'readable' listener, or nobody.

const host = require('../host');
const { nextTick } = require('../ticks');

/** @typedef {import('./source').Source} Source */

/** @param {Source} source */
const isInert = (source) => source.life.destroyed && host.has('destroyed_stream_ignores_pace');

/** @param {Source} source */
function resume(source) {
  if (isInert(source)) return;
  source.paused = false;
  if (source.flowing) return;
  source.flowing = !source.pulled;
  if (source.resumeQueued) return;
  source.resumeQueued = true;
  nextTick(() => {
    if (!source.fetching) source.stream.read(0);
    source.resumeQueued = false;
    source.stream.emit('resume');
    source.flow();
    if (source.flowing && !source.fetching) source.stream.read(0);
  });
}

/** @param {Source} source */
function pause(source) {
  if (isInert(source)) return;
  if (source.flowing !== false) {
    source.flowing = false;
    source.stream.emit('pause');
  }
  source.paused = true;
}

/** @param {Source} source */
function dataListenerAdded(source) {
  source.subscribed = true;
  if (source.stream.listenerCount('readable') > 0) source.pulled = true;
  else source.pulled &&= host.has('readable_flags_stick');
  if (source.flowing !== false) source.stream.resume();
}

/** @param {Source} source */
function readableListenerAdded(source) {
  if (source.endEmitted || source.pulled) return;
  source.pulled = source.hungry = true;
  source.flowing = source.told = false;
  if (source.length > 0) {
    source.queueNotice();
    return;
  }
  if (source.untoldEnd) source.queueNotice();
  source.untoldEnd = false;
  if (!source.fetching) nextTick(() => source.stream.read(0));
}

/**
 * Waits a tick, since a once() listener is removed before it has had its chance to read.
 * @param {Source} source
 */
function readableListenerRemoved(source) {
  nextTick(() => {
    source.pulled = source.stream.listenerCount('readable') > 0;
    if (source.resumeQueued && source.paused === false) source.flowing = true;
    else if (source.hasDataListener) source.stream.resume();
    else if (!source.pulled) source.flowing = null;
  });
}

module.exports = {
  dataListenerAdded,
  pause,
  readableListenerAdded,
  readableListenerRemoved,
  resume,
};
