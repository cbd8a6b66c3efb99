'use strict';
// Rejected promises without a handler. A drain reports them once no tick or microtask is left.

const host = require('../engine/host');
const library = require('../engine/library');
const { withUnknownMessage } = require('../engine/members');
const { define } = require('../engine/natives');
const { emit, life } = require('./lifecycle');
const setup = require('../engine/setup');
const { queues } = require('./ticks');

class UnhandledPromiseRejection extends Error {}

const ADVICE =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';

/**
 * Those yet to be reported, with their reasons.
 * @type {Map<object, unknown>}
 */
let unreported = new Map();

/** @type {WeakSet<object>} */
const reported = new WeakSet();

/** @type {object[]} */
const handledLate = [];

/** @typedef {(promise: object, reason: unknown) => void} Observer */

/** @type {Observer | undefined} */
let observer;

/**
 * @param {object} promise
 * @param {unknown} reason
 * @param {boolean} isHandled
 */
function track(promise, reason, isHandled) {
  if (isHandled) {
    if (unreported.delete(promise) || !reported.delete(promise)) return;
    handledLate.push(promise);
  } else {
    unreported.set(promise, reason);
    observer?.(promise, reason);
  }
  queues.expectRejections(report);
}

/** @param {Observer} callback Is told of each promise that is rejected without a handler. */
function observe(callback) {
  observer = callback;
}

/** @returns {ReadonlyMap<object, unknown>} Oldest first, with their reasons. */
const outstanding = () => unreported;

/** @param {string} name */
function warn(name) {
  const warning = withUnknownMessage(new Error(), `a ${name}`);
  library.process.emitWarning(Object.assign(warning, { name }));
}

/** @param {any} reason */
function asError(reason) {
  const isObject = Object(reason) === reason;
  if (isObject && typeof reason === 'object' && Object.hasOwn(reason, 'stack')) return reason;
  const text = isObject ? '' : String(reason);
  const message = `${ADVICE} The promise rejected with the reason "${text}".`;
  const [code, name] = ['ERR_UNHANDLED_REJECTION', 'UnhandledPromiseRejection'];
  const isSubclass = host.has('library_20');
  const error = new (isSubclass ? UnhandledPromiseRejection : Error)(message);
  if (!isSubclass) define(error, 'name', name);
  if (isObject) withUnknownMessage(error, code);
  return Object.assign(error, { code, name });
}

/** Node warns twice: with the reason's stack, and then with advice. */
function warnOfRejection() {
  if (host.has('rejection_is_fatal')) {
    warn('UnhandledPromiseRejectionWarning');
    warn('UnhandledPromiseRejectionWarning');
  } else if (library.process.listenerCount('warning') > Number(setup.printsWarnings)) {
    host.undecided('the warnings of Node 14 and earlier about rejections are not modelled');
  }
}

/**
 * Does what --unhandled-rejections says (rejection-event, rejection-default).
 * @param {object} promise
 * @param {unknown} reason
 */
function reportOne(promise, reason) {
  reported.add(promise);
  const mode = setup.rejectionMode;
  const raise = () => require('./uncaught').raise(asError(reason), 'unhandledRejection');
  if (mode === 'strict') {
    raise();
    if (host.has('strict_rejection_can_abort'))
      host.doubt('on this release Node may abort after it survives a rejection in strict mode');
  }
  if ((emit('unhandledRejection', reason, promise) && mode !== 'warn') || mode === 'none') return;
  if (mode === 'throw' || (mode === undefined && host.has('rejection_is_fatal'))) raise();
  else warnOfRejection();
  if (mode === 'warn-with-error-code') life.exitCode = 1;
}

/**
 * (rejection-handled-late, rejection-batch)
 * @returns {boolean} Whether anything was emitted, and so the drain must go round again.
 */
function report() {
  let emitted = handledLate.length > 0;
  if (emitted && host.has('alarm_per_list'))
    host.undecided('a rejection that is handled late is not modelled for Node 10');
  for (let promise; (promise = handledLate.shift()); )
    if (!emit('rejectionHandled', promise)) warn('PromiseRejectionHandledWarning');

  const batch = [...unreported];
  const isFixed = batch.length > 1 && host.has('rejections_are_batched');
  if (isFixed) unreported = new Map();
  for (const [promise, reason] of batch) {
    if (!isFixed && !unreported.delete(promise)) continue;
    reportOne(promise, reason);
    emitted = true;
  }
  return emitted;
}

module.exports = { observe, outstanding, track };
