'use strict';
// Traces what a drain runs: ticks, microtasks and the report of rejections. No job is added
// between two of the program's but markers, so their order stays as it is.

const host = require('../../engine/host');
const ticks = require('../../core/ticks');
const { callSite } = require('./sites');
const tickets = require('./tickets');

/** @typedef {Partial<import('./tickets').Ticket>} Label */

const { Kind, amend, begin, begun, current, issue, marker, origin, run, runJob } = tickets;
const { apply } = Reflect;
const { queues } = ticks;
const { addTick, addMicrotask, expectRejections } = queues;
const { exit, hasJobs } = host;
const { then } = Promise.prototype;
const resolve = Promise.resolve.bind(Promise);

/** @type {Label | undefined} For the next job, which is the one that ends an await. */
let announced;

/** @param {Label} label For the job that is running, unless its await has given it one. */
function labelJob(label) {
  if (current().kind === Kind.PROMISE_JOB) amend(current(), label);
}

/** @type {(label: Label, callback: Function) => (...args: unknown[]) => unknown} */
function labelled(label, callback) {
  return (...args) => {
    labelJob(label);
    return run.isOver ? undefined : apply(callback, undefined, args);
  };
}

/** @type {typeof addTick} */
queues.addTick = (callback, args) => {
  const ticket = issue(Kind.TICK, origin());
  addTick(() => (begin(ticket), apply(callback, undefined, args)), []);
};

/** @type {typeof addMicrotask} */
queues.addMicrotask = (callback) =>
  addMicrotask(labelled({ ...origin(), kind: Kind.MICROTASK }, callback));

/** @type {import('./tickets').Ticket | undefined} */
let reportTicket;

/** @type {typeof expectRejections} */
queues.expectRejections = (report) => {
  reportTicket ??= issue(Kind.REJECTIONS, { ...origin(), direct: false });
  expectRejections(() => {
    begin(reportTicket ?? issue(Kind.REJECTIONS));
    reportTicket = undefined;
    return report();
  });
};

/**
 * A job that calls `then` with no code running at all is one that adopts a promise.
 * @returns {Label}
 */
function labelOfReaction() {
  const site = callSite();
  if (site.line) return { ...site, kind: Kind.REACTION, method: site.method ?? 'then' };
  const { kind, file, line, parent } = current();
  if (!site.direct || kind !== Kind.PROMISE_JOB) return { file, line };
  const label = { kind: Kind.ADOPTION, file, line, direct: begun[parent].direct };
  labelJob(label);
  return label;
}

Promise.prototype.then = /** @type {any} */ (
  {
    /** @type {(this: unknown, fulfilled: unknown, rejected: unknown) => unknown} */
    then(fulfilled, rejected) {
      const label = labelOfReaction();
      /** @type {(handler: unknown, fallback: Function) => unknown} */
      const react = (handler, fallback) =>
        labelled(label, typeof handler === 'function' ? handler : fallback);
      return apply(then, this, [react(fulfilled, passOn), react(rejected, throwOn)]);
    },
  }.then
);

/** @param {unknown} value */
function passOn(value) {
  return value;
}

/** @param {unknown} error */
function throwOn(error) {
  throw error;
}

/**
 * Stands before the operand of each await, and does what the await would do with it. Its marker
 * is then the reaction just ahead of the await's own.
 * @param {unknown} operand
 */
function beforeAwait(operand) {
  const label = { ...origin(), kind: Kind.AWAIT };
  const announce = marker(() => (announced = label));
  const promise = resolve(operand);
  apply(then, promise, [announce, announce]);
  return promise;
}

function runJobs() {
  while (hasJobs()) {
    const label = announced;
    announced = undefined;
    runJob(label);
  }
}

/**
 * Whatever an await or a job of the engine's still runs here can no longer be seen.
 * @param {number} code
 */
function exitAfterNamingJobs(code) {
  const end = () => exit(code);
  run.isOver = true;
  Object.assign(host, { exit: end, undecided: end, print() {}, effect() {} });
  host.queueJob(end);
  try {
    runJobs();
  } finally {
    end();
  }
}

// The library asks for waiting jobs only to give up if there are any. A run that is traced did
// not give up, so there can be nothing but markers.
Object.assign(host, { exit: exitAfterNamingJobs, runJobs, hasJobs: () => false });

module.exports = { beforeAwait };
