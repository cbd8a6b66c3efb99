'use strict';
// Traces a run: which line scheduled each callback, and when each one begins.

const host = require('../../engine/host');
const { Effect, Step } = require('../../core/steps');
const { beforeAwait } = require('./trace-drains');
const turns = require('./trace-turns');
const { BEFORE_AWAIT, markAwaits } = require('./awaits');
const { noteCompiled } = require('./sites');
const { Kind, amend, begin, current, issue, origin, withdraw } = require('./tickets');

/** @typedef {import('./tickets').Ticket} Ticket */

const { effect, print, compileScript, compileModule } = host;
const TIMER_REFED = 1;
const TIMER_REPEATS = 2;

/** @type {Map<string, Ticket>} By the step that will run each, and its id. */
const waiting = new Map();

/** @type {(step: number, id: number, kind: number, details?: Partial<Ticket>) => void} */
function expect(step, id, kind, details = origin()) {
  if (!waiting.has(`${step} ${id}`)) waiting.set(`${step} ${id}`, issue(kind, details));
}

/** @type {(step: number, id: number) => Ticket | undefined} */
function take(step, id) {
  const ticket = waiting.get(`${step} ${id}`);
  waiting.delete(`${step} ${id}`);
  return ticket;
}

/** @type {(step: number, id: number) => void} */
function cancel(step, id) {
  const ticket = take(step, id);
  if (ticket) withdraw(ticket);
}

/** @type {(step: number, id: number, refed: number) => void} */
function setRef(step, id, refed) {
  const ticket = waiting.get(`${step} ${id}`);
  if (ticket) amend(ticket, { unrefed: !refed });
}

/** @type {(id: number, amount: number, flags: number, from: Partial<Ticket>) => void} */
function setTimer(id, amount, flags, { file, line, direct }) {
  const kind = flags & TIMER_REPEATS ? Kind.INTERVAL : Kind.TIMEOUT;
  expect(Step.TIMER, id, kind, { file, line, direct, amount, unrefed: !(flags & TIMER_REFED) });
}

/** @type {Record<number, ((id: number, value: number, flags: number) => unknown) | undefined>} */
const observers = {
  [Effect.TIMER_SET]: (id, delay, flags) => setTimer(id, delay, flags, origin()),
  [Effect.TIMER_REPEAT](id, delay, flags) {
    cancel(Step.TIMER, id);
    setTimer(id, delay, flags, current());
  },
  [Effect.TIMER_UNLINK]: (id) => cancel(Step.TIMER, id),
  [Effect.TIMER_CLEAR]: (id) => cancel(Step.TIMER, id),
  [Effect.TIMER_REF]: (id, refed) => setRef(Step.TIMER, id, refed),
  [Effect.IMMEDIATE_SET]: (id) => expect(Step.IMMEDIATE, id, Kind.IMMEDIATE),
  [Effect.IMMEDIATE_CLEAR]: (id) => cancel(Step.IMMEDIATE, id),
  [Effect.IMMEDIATE_REF]: (id, refed) => setRef(Step.IMMEDIATE, id, refed),
  [Effect.JOB]: (id, amount) => expect(Step.JOB, id, Kind.JOB, { ...origin(), amount }),
  ...turns.observers,
};

/** @type {(step: number, id: number) => Ticket | undefined} */
function ticketOf(step, id) {
  if (step === Step.MAIN) return issue(Kind.SCRIPT, { direct: true });
  if (step === Step.BEFORE_EXIT) return issue(Kind.BEFORE_EXIT, { file: undefined, line: 0 });
  if (step === Step.EXIT) return issue(Kind.EXIT, { file: undefined, line: 0 });
  return turns.ticketOf(step, id) ?? take(step, id);
}

/** @type {(step: number, id: number) => void} */
function beginStep(step, id) {
  turns.endStep();
  const ticket = ticketOf(step, id);
  if (ticket) begin(ticket);
}

Object.assign(host, {
  /** @type {typeof effect} */
  effect(kind, id, value, flags = 0) {
    observers[kind]?.(id, value, flags);
    effect(kind, id, value, flags);
  },
  /**
   * Nothing names the jobs of `for await` and the like, so each gets the line that it prints from.
   * @type {typeof print}
   */
  print(text, loose) {
    if (current().kind === Kind.PROMISE_JOB) amend(current(), { ...origin(), direct: true });
    return print(text, loose);
  },
  /** @type {typeof compileScript} */
  compileScript: (source, name) => (noteCompiled(name), compileScript(source, name)),
  /** @type {typeof compileModule} */
  compileModule: (source, name) => (noteCompiled(name), compileModule(source, name)),
});

const uncaught = require('../../core/uncaught');
const { raise } = uncaught;
uncaught.raise = (error, source) => {
  begin(issue(Kind.UNCAUGHT));
  raise(error, source);
};

// Node 10's await tells a promise from a plain value, so it must get its operand as it is.
if (host.has('await_takes_one_job')) {
  const rewriter = require('../../engine/syntax/rewrite');
  const { rewrite } = rewriter;
  rewriter.rewrite = (source, isModule) => rewrite(markAwaits(source, isModule), isModule);
  Object.defineProperty(globalThis, BEFORE_AWAIT, { value: beforeAwait });
}

module.exports = { beginStep };
