'use strict';
// pipe() and unpipe(), and the back-pressure between a stream and its destinations.
// (stream-pipe)

const host = require('../host');
const { nextTick } = require('../ticks');
const { LIFE, SINK } = require('./base');

/** @typedef {import('./source').Source} Source */

/** The destinations of one stream. */
class Outlets {
  /** @type {any[]} */
  destinations = [];
  /** @type {Set<unknown>} Those that must drain before the stream flows again. */
  blocked = new Set();
  /** Set by a second destination, until a lone one blocks. */
  shared = false;
}

/** One call of pipe(). */
class Pipe {
  /** @type {Array<[any, string, Function]>} */
  listeners = [];
  connected = true;
  awaitsDrain = false;

  /**
   * @param {Source} source
   * @param {any} destination
   */
  constructor(source, destination) {
    this.source = source;
    this.destination = destination;
    this.outlets = source.outlets ??= new Outlets();
  }

  /**
   * Adds a listener that goes when the pipe does.
   * @param {any} emitter
   * @param {'on' | 'once' | 'prependListener'} how
   * @param {string} event
   * @param {(...args: any[]) => void} listener
   */
  listen(emitter, how, event, listener) {
    this.listeners.push([emitter, event, listener]);
    emitter[how](event, listener);
  }

  /** @param {boolean} passEnd */
  connect(passEnd) {
    const { source, destination, outlets } = this;
    const { stream } = source;
    const detach = () => stream.unpipe(destination);
    const atEnd = passEnd ? () => destination.end() : detach;
    if (outlets.destinations.push(destination) === 2) outlets.shared = true;
    if (source.endEmitted) nextTick(atEnd);
    else this.listen(stream, 'once', 'end', atEnd);
    this.listen(destination, 'on', 'unpipe', (from, notice) => {
      if (from !== stream || notice?.hasUnpiped !== false) return;
      notice.hasUnpiped = true;
      this.disconnect();
    });
    this.listen(stream, 'on', 'data', (chunk) => this.forward(chunk));
    this.listen(destination, 'prependListener', 'error', (error) => this.failed(error));
    this.listen(destination, 'once', 'close', detach);
    this.listen(destination, 'once', 'finish', detach);
    destination.emit('pipe', stream);
    if (destination.writableNeedDrain !== true) {
      if (!source.flowing) stream.resume();
    } else if (source.flowing || host.has('pipes_may_start_late')) {
      this.block();
    }
  }

  /** @param {unknown} chunk */
  forward(chunk) {
    try {
      if (this.destination.write(chunk) === false) this.block();
    } catch (error) {
      if (!host.has('pipe_catches_write_errors')) throw error;
      this.destination.destroy(error);
    }
  }

  block() {
    const { destination, outlets } = this;
    if (this.connected) {
      if (outlets.destinations.length === 1) {
        outlets.blocked.clear();
        outlets.shared = false;
      }
      outlets.blocked.add(destination);
      this.source.stream.pause();
    }
    if (!this.awaitsDrain) this.listen(destination, 'on', 'drain', () => this.unblock());
    this.awaitsDrain = true;
  }

  unblock() {
    const { source, outlets } = this;
    outlets.blocked.delete(this.destination);
    if (outlets.blocked.size === 0 && source.hasDataListener) source.stream.resume();
  }

  disconnect() {
    for (const [emitter, event, listener] of this.listeners) emitter.off(event, listener);
    this.connected = false;
    if (!this.awaitsDrain || !(this.outlets.shared || this.outlets.blocked.size > 0)) return;
    const sink = this.destination[SINK];
    if (!sink || sink.needDrain || host.has('unpipe_always_unblocks')) this.unblock();
  }

  /**
   * The pipe's own listener must not make an error count as handled.
   * @param {unknown} error
   */
  failed(error) {
    const { destination } = this;
    this.source.stream.unpipe(destination);
    if (destination.listenerCount('error') > 0) return;
    if (destination[LIFE]?.errorEmitted === false) destination[LIFE].fail(error);
    else destination.emit('error', error);
  }
}

/**
 * @param {Source} source
 * @param {any} destination
 * @param {{ end?: boolean }} [options]
 */
function pipe(source, destination, options) {
  new Pipe(source, destination).connect(options?.end !== false && !destination._isStdio);
}

/**
 * @param {Source} source
 * @param {unknown} [destination] By default, all.
 */
function unpipe({ stream, outlets }, destination) {
  if (!outlets) return;
  const { destinations } = outlets;
  const index = destination ? destinations.indexOf(destination) : 0;
  if (index < 0 || destinations.length === 0) return;
  const removed = destinations.splice(index, destination ? 1 : Infinity);
  if (destinations.length === 0) stream.pause();
  for (const each of removed) each.emit('unpipe', stream, { hasUnpiped: false });
}

module.exports = { Outlets, pipe, unpipe };
