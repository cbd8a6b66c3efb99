'use strict';
// The numbers of oracle/model/protocol.h, and who handles each kind of step.

const host = require('../engine/host');
const { forgetHeirlooms } = require('./slots');

const Step = {
  LOAD: 0,
  MAIN: 1,
  DRAIN: 2,
  RESUME_TURN: 3,
  TIMER: 4,
  JOB: 5,
  POLL_TURN: 6,
  HANG_UP_TURN: 7,
  PENDING_TURN: 8,
  CLOSE_TURN: 9,
  IMMEDIATE: 10,
  BEFORE_EXIT: 11,
  EXIT: 12,
};

const Effect = {
  THREW: 0,
  TURN_CONTINUES: 1,
  WAIT_BEGIN: 2,
  WAIT: 3,
  TIMER_SET: 4,
  TIMER_REPEAT: 5,
  TIMER_UNLINK: 6,
  TIMER_CLEAR: 7,
  TIMER_REF: 8,
  IMMEDIATE_SET: 9,
  IMMEDIATE_CLEAR: 10,
  IMMEDIATE_REF: 11,
  JOB: 12,
  REQUESTS: 13,
  HANDLE_OPEN: 14,
  HANDLE_REF: 15,
  HANDLE_ACTIVE: 16,
  HANDLE_WATCH: 17,
  HANDLE_READY: 18,
  HANDLE_WAKE: 19,
  HANDLE_FEED: 20,
  HANDLE_CLOSE: 21,
  HANDLE_HANG_UP: 22,
  POOL_START: 23,
  OUTPUT_BACKLOG: 24,
  KEEP_ALIVE_SHOWS: 25,
  STATELESS: 26,
};

const KEEPS_ALIVE = 4;

/** @type {Record<number, (id: number) => void>} */
const handlers = Object.create(null);

/**
 * @param {number} kind
 * @param {(id: number) => void} handler
 */
function onStep(kind, handler) {
  handlers[kind] = handler;
}

// Nothing here counts steps or outlasts one, since that would tell apart two histories which leave
// the program in the same state.
const progress = {
  /** The kind of the step that is running. */
  kind: Step.LOAD,
  /** @type {object | undefined} */
  token: undefined,
  /** @type {(() => void) | undefined} Is called when nothing is left to drain, and at the exit. */
  afterStep: undefined,
  /** @type {(() => void) | undefined} Is called after every step; see bindings/fs/shortcuts.js. */
  checkShortcuts: undefined,
  /** @type {number[] | undefined} Holds results that the library reads within the step. */
  scratch: undefined,
};

/** An object that is the same throughout one step, and another in the next. */
function thisStep() {
  return (progress.token ??= {});
}

/** @param {number} kind */
function beginStep(kind) {
  progress.kind = kind;
}

/**
 * @param {boolean} isQueued Whether ticks or rejections wait for a drain.
 * @returns {boolean} The same.
 */
function endStep(isQueued) {
  progress.kind = Step.LOAD;
  progress.scratch?.fill(0);
  progress.token = progress.scratch = undefined;
  progress.checkShortcuts?.();
  if (isQueued || host.hasJobs()) return isQueued;
  forgetHeirlooms();
  progress.afterStep?.();
  return false;
}

module.exports = {
  KEEPS_ALIVE,
  Step,
  Effect,
  beginStep,
  endStep,
  handlers,
  onStep,
  progress,
  thisStep,
};
