'use strict';
// The library's view of libuv handles. The model decides in which phase, iteration and order each
// one gets a turn; the owner of a handle says what happens in that turn.

const host = require('../engine/host');
const { KEEPS_ALIVE, Effect, Step, onStep } = require('./steps');

/**
 * What a handle does in one turn. The generator yields each callback into the program. The model
 * runs it, drains as Node does, and resumes the generator with `true` if either of them threw.
 * @typedef {() => Generator<() => unknown, void, boolean>} Turn
 */

/**
 * @typedef {object} Turns
 * @property {Turn} [poll] After wake(), or while the handle is both watched and ready.
 * @property {Turn} [hangUp] Instead of `poll`, if hangUp() came before that poll's snapshot.
 * @property {Turn} [pending] After feed().
 * @property {Turn} [close] After close().
 */

/** The kinds of oracle/model/protocol.h. */
const Kind = { ASYNC: 0, DESCRIPTOR: 1, SIGNAL: 2 };

/** @type {Map<number, Handle>} */
const open = new Map();
let lastId = 0;

class Handle {
  /**
   * A new handle is ref'd and not active.
   * @param {number} kind ASYNC handles share the thread pool's descriptor and are served in order
   *   of creation. A DESCRIPTOR is served in order of readiness. A SIGNAL comes last in poll.
   * @param {Turns} turns
   */
  constructor(kind, turns) {
    this.id = ++lastId;
    this.turns = turns;
    this.refed = true;
    this.closing = false;
    /** An HTTP agent has it; see realm/adjust/http.js. */
    this.keepsAlive = false;
    open.set(this.id, this);
    host.effect(Effect.HANDLE_OPEN, this.id, kind);
  }

  /** Whether its turn in the close phase has come. */
  get isClosed() {
    return !open.has(this.id);
  }

  /** @param {boolean} refed */
  setRef(refed) {
    this.refed = refed;
    this.report(Effect.HANDLE_REF, refed);
  }

  /**
   * An active, ref'd handle keeps the loop alive.
   * @param {boolean} active
   */
  setActive(active) {
    this.report(Effect.HANDLE_ACTIVE, active);
  }

  /**
   * Starts or stops polling a DESCRIPTOR, as uv__io_start and uv__io_stop do.
   * @param {boolean} watched
   */
  watch(watched) {
    this.report(Effect.HANDLE_WATCH, watched);
  }

  /**
   * Says whether the kernel has something for a DESCRIPTOR. It stays ready until told otherwise.
   * The model itself lets a ready descriptor sit out polls, in runs that are not calm.
   * @param {boolean} ready
   */
  setReady(ready) {
    this.report(Effect.HANDLE_READY, ready);
  }

  /** Says that a DESCRIPTOR has POLLHUP, for good. */
  hangUp() {
    this.report(Effect.HANDLE_HANG_UP, true);
  }

  /** Asks for a poll turn of an ASYNC handle (requests merge) or a SIGNAL (they add up). */
  wake() {
    this.report(Effect.HANDLE_WAKE, true);
  }

  /** Asks for a turn in the pending phase, as uv__io_feed does. */
  feed() {
    this.report(Effect.HANDLE_FEED, true);
  }

  /** Cancels every other turn, and asks for one in the close phase. */
  close() {
    this.report(Effect.HANDLE_CLOSE, true);
    this.closing = true;
  }

  /**
   * @param {number} effect
   * @param {boolean} flag
   */
  report(effect, flag) {
    if (!this.closing) host.effect(effect, this.id, +flag, this.keepsAlive ? KEEPS_ALIVE : 0);
  }
}

/**
 * Counts requests in flight, such as a connect. Each keeps the loop alive, ref'd or not.
 * @param {number} change
 */
function countRequests(change) {
  host.effect(Effect.REQUESTS, 0, change);
}

/** @type {ReturnType<Turn> | undefined} */
let current;

/** @param {number} threw */
function resume(threw) {
  const next = current?.next(threw !== 0);
  if (!next || next.done) {
    current = undefined;
    return;
  }
  host.effect(Effect.TURN_CONTINUES, 0, 0);
  next.value();
}

/**
 * @param {number} id
 * @param {keyof Turns} phase
 */
function begin(id, phase) {
  current = open.get(id)?.turns[phase]?.();
  if (phase === 'close') open.delete(id);
  resume(0);
}

onStep(Step.POLL_TURN, (id) => begin(id, 'poll'));
onStep(Step.HANG_UP_TURN, (id) => begin(id, 'hangUp'));
onStep(Step.PENDING_TURN, (id) => begin(id, 'pending'));
onStep(Step.CLOSE_TURN, (id) => begin(id, 'close'));
onStep(Step.RESUME_TURN, resume);

module.exports = { Handle, Kind, countOpened: () => lastId, countRequests };
