'use strict';
// A ticket stands for one callback of a timeline, from when it is queued until it has run.

const host = require('../../engine/host');
const { callSite } = require('./sites');

const explain = /** @type {import('../../engine/host').Explain} */ (host.explain);
const { hasJobs, queueJob } = host;

/** The numbers of lc_callback_kind. */
const Kind = {
  SCRIPT: 0,
  TICK: 1,
  MICROTASK: 2,
  REACTION: 3,
  AWAIT: 4,
  ADOPTION: 5,
  PROMISE_JOB: 6,
  REJECTIONS: 7,
  UNCAUGHT: 8,
  TIMEOUT: 9,
  INTERVAL: 10,
  IMMEDIATE: 11,
  JOB: 12,
  PORT: 13,
  SOCKET: 14,
  SIGNAL: 15,
  PENDING: 16,
  CLOSE: 17,
  BEFORE_EXIT: 18,
  EXIT: 19,
};

/**
 * The members of lc_callback.
 * @typedef {object} Ticket
 * @property {number} id
 * @property {number} kind
 * @property {number} parent
 * @property {string} [file]
 * @property {number} [line]
 * @property {string} [method]
 * @property {number} [amount]
 * @property {boolean} [direct]
 * @property {boolean} [unrefed]
 * @property {number} [clearedBy]
 */

/** @type {Ticket[]} Those that have begun. */
const begun = [];
let issued = 0;

/** The index of the callback that queued the oldest microtask. */
let author = 0;
let isFenced = true;
let isMarker = false;

/** Once the process has ended, microtasks are taken from the queue only to learn their names. */
const run = { isOver: false };

/** @returns {Ticket} */
const current = () => begun[begun.length - 1];

/** @type {(ticket: Ticket, changes: Partial<Ticket>) => Ticket} */
function amend(ticket, changes) {
  explain.describe(Object.assign(ticket, changes));
  return ticket;
}

/**
 * Where a callback that is scheduled now comes from. With none of the program's code running, it
 * is Node's own, and gets the line of the callback that is.
 * @returns {Partial<Ticket>}
 */
function origin() {
  const site = callSite();
  if (site.line) return { ...site, method: undefined };
  return { file: current()?.file, line: current()?.line, direct: false };
}

/**
 * @param {number} kind
 * @param {Partial<Ticket>} [details]
 */
function issue(kind, details) {
  const parent = details?.parent ?? Math.max(begun.length - 1, 0);
  const { file, line } = begun[parent] ?? {};
  return amend({ id: issued++, kind, parent, file, line }, details ?? {});
}

/** @param {Ticket} ticket */
function withdraw(ticket) {
  amend(ticket, { clearedBy: begun.length });
}

/**
 * QuickJS does not show its queue. So each callback that leaves something there is followed by a
 * job of ours, which says whose jobs come next.
 */
function fence() {
  if (isFenced) return;
  isFenced = true;
  const next = begun.length;
  if (hasJobs()) queueJob(marker(() => (author = next)));
  else author = next;
}

/**
 * A job that is no callback of the program's. It only puts off those behind it, all alike.
 * @param {() => unknown} action
 */
function marker(action) {
  return () => {
    isMarker = true;
    action();
  };
}

/** @param {Ticket} ticket */
function begin(ticket) {
  fence();
  isFenced = false;
  begun.push(ticket);
  if (!run.isOver) explain.begin(ticket.id);
}

/**
 * Runs the oldest microtask, which is a plain promise job unless it amends its ticket.
 * @param {Partial<Ticket>} [label] What is known of it already.
 */
function runJob(label) {
  fence();
  isMarker = false;
  begin(issue(Kind.PROMISE_JOB, { ...label, parent: Math.min(author, begun.length - 1) }));
  explain.runJob();
  if (!isMarker) return;
  begun.pop();
  issued--;
  isFenced = true;
  explain.retract();
}

module.exports = {
  Kind,
  amend,
  begin,
  begun,
  current,
  issue,
  marker,
  origin,
  run,
  runJob,
  withdraw,
};
