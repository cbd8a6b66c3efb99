'use strict';
// Traces the turns of handles. One turn may run several callbacks, each in a step of its own. A
// message, a datagram, a connection, a signal or a pending request is an *item*: it has a callback
// to itself, which waits from its arrival. Any other callback has waited as long as its turn.

const { Effect, Step } = require('../../core/steps');
const { Handle } = require('../../core/handle');
const { handleCaller } = require('./sites');
const { Kind, amend, issue, origin, withdraw } = require('./tickets');

/** @typedef {import('./tickets').Ticket & { isItem?: boolean }} Ticket */

/**
 * @typedef {object} Traced A handle.
 * @property {Partial<Ticket> & { kind: number }} label For poll, with the line that opened it.
 * @property {Ticket[]} polled
 * @property {Ticket[]} pending
 * @property {Ticket[]} closing
 * @property {boolean} [isReady]
 * @property {boolean} [isWatched]
 * @property {boolean} [isClosed]
 */

/** By the kinds of handle. */
const POLL_KINDS = [Kind.PORT, Kind.SOCKET, Kind.SIGNAL];

/** The functions of ports.js, datagrams.js and listener.js that add an item. */
const ADDS_ITEM = /^(receive|send|enqueue)$/;

/** @type {Record<number, 'polled' | 'pending' | 'closing' | undefined>} */
const QUEUES = {
  [Step.POLL_TURN]: 'polled',
  [Step.HANG_UP_TURN]: 'polled',
  [Step.PENDING_TURN]: 'pending',
  [Step.CLOSE_TURN]: 'closing',
};

/** @type {Map<number, Traced>} */
const handles = new Map();

/** @type {{ handle: Traced, queue: Ticket[], first: Ticket } | undefined} Until it ends. */
let turn;

/** @type {{ ticket: Ticket, hasCalled: boolean, wasClosed: boolean } | undefined} A turn's step. */
let running;

const handleOf = (/** @type {number} */ id) => /** @type {Traced} */ (handles.get(id));
const addsItem = () => ADDS_ITEM.test(handleCaller());

/** @type {(queue: Ticket[], label: Traced['label'], isItem: boolean) => void} */
function enqueue(queue, label, isItem) {
  queue.push(Object.assign(issue(label.kind, { ...label, direct: true }), { isItem }));
}

/** @param {Ticket[]} queue */
function cancel(queue) {
  queue.splice(0).forEach(withdraw);
}

/**
 * A descriptor without items waits for a turn for as long as it is both ready and watched.
 * @param {Traced} handle
 */
function review({ label, polled, isReady, isWatched, isClosed }) {
  if (label.kind !== Kind.SOCKET || isClosed) return;
  if (!isReady || (!isWatched && !polled[0]?.isItem)) cancel(polled);
  else if (polled.length === 0) enqueue(polled, label, false);
}

/**
 * A port that is closed during its own turn still gets the rest of that turn's messages.
 * @param {Traced} handle
 */
function isDelivering(handle) {
  return handle.label.kind === Kind.PORT && turn?.queue === handle.polled;
}

// The model does not hear of a message to such a port, so this cannot be an observer.
const { wake } = Handle.prototype;
/** @this {InstanceType<typeof Handle>} */
Handle.prototype.wake = function () {
  const handle = handleOf(this.id);
  // Each signal gets a whole turn, so the rest of one turn must not take the next as an item.
  const isPort = handle.label.kind === Kind.PORT;
  if ((!handle.isClosed || isDelivering(handle)) && (!isPort || addsItem()))
    enqueue(handle.polled, handle.label, isPort);
  wake.call(this);
};

/** @type {Record<number, (id: number, value: number) => void>} */
const observers = {
  [Effect.TURN_CONTINUES]() {
    if (!running) return;
    running.hasCalled = true;
    amend(running.ticket, { direct: true });
  },
  [Effect.HANDLE_OPEN](id, kind) {
    const { file, line } = origin();
    const label = { file, line, kind: POLL_KINDS[kind] };
    handles.set(id, { label, polled: [], pending: [], closing: [] });
  },
  [Effect.HANDLE_READY](id, ready) {
    const handle = handleOf(id);
    handle.isReady = Boolean(ready);
    if (ready && addsItem()) enqueue(handle.polled, handle.label, true);
    review(handle);
  },
  [Effect.HANDLE_WATCH](id, watched) {
    review(Object.assign(handleOf(id), { isWatched: Boolean(watched) }));
  },
  [Effect.HANDLE_FEED]: (id) =>
    enqueue(handleOf(id).pending, { ...origin(), kind: Kind.PENDING }, true),
  [Effect.HANDLE_CLOSE](id) {
    const handle = handleOf(id);
    handle.isClosed = true;
    if (!isDelivering(handle)) cancel(handle.polled);
    cancel(handle.pending);
    enqueue(handle.closing, { ...origin(), kind: Kind.CLOSE }, false);
  },
};

/** @type {(handle: Traced, name: 'polled' | 'pending' | 'closing') => Ticket} */
function beginTurn(handle, name) {
  const queue = handle[name];
  const kind = name === 'pending' ? Kind.PENDING : handle.label.kind;
  const first = queue.shift() ?? issue(kind, { ...handle.label, kind });
  turn = { handle, queue, first };
  return first;
}

/** @returns {Ticket | undefined} */
function resumeTurn() {
  if (!turn) return undefined;
  const { kind, file, line, parent } = turn.first;
  return turn.queue[0]?.isItem ? turn.queue.shift() : issue(kind, { file, line, parent });
}

/** @type {(step: number, id: number) => Ticket | undefined} Nothing, unless it is of a turn. */
function ticketOf(step, id) {
  const name = QUEUES[step];
  if (!name && step !== Step.RESUME_TURN) return undefined;
  const ticket = name ? beginTurn(handleOf(id), name) : resumeTurn();
  running = ticket && { ticket, hasCalled: false, wasClosed: Boolean(turn?.handle.isClosed) };
  return ticket;
}

/**
 * Hides a step that did not take its item, which waits on under a new ticket.
 * @type {(ticket: Ticket, queue: Ticket[]) => void}
 */
function putBack(ticket, queue) {
  const { kind, file, line, parent } = amend(ticket, { direct: false });
  enqueue(queue, { kind, file, line, parent }, true);
  queue.unshift(...queue.splice(-1));
}

/**
 * A step that runs no callback ends its turn. It has not taken its item if the turn had run out, or
 * if a port has no listener. It has if the item was the news that closes a port.
 */
function endStep() {
  if (!running || !turn) return;
  const { ticket, hasCalled, wasClosed } = running;
  const { handle, queue, first } = turn;
  running = undefined;
  review(handle);
  if (hasCalled) return;
  turn = undefined;
  const hasClosed = handle.isClosed && !wasClosed;
  if (ticket.isItem && !hasClosed && (ticket !== first || ticket.kind === Kind.PORT))
    putBack(ticket, queue);
  if (handle.isClosed) cancel(handle.polled);
}

module.exports = { endStep, observers, ticketOf };
