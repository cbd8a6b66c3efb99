'use strict';
// A connected descriptor as libuv drives it: what happens in its poll, pending and close turns.
// (connect-in-poll, pending-connect-error, pending-shutdown, pending-write,
// write-callback-tick, write-large, read-after-hang-up, close-cancels-requests)

const { join, totalSize } = require('../../engine/bytes');
const host = require('../../engine/host');
const { Handle, Kind, countRequests } = require('../../core/handle');
const { Job, submit } = require('../../core/pool');
const { unmodelled } = require('../../engine/unmodelled');
const { BULK, BULK_BYTES } = require('./wire');

/** @typedef {ReturnType<import('../../core/handle').Turn>} Turn */
/** @typedef {import('./wire').Endpoint} Endpoint */
/** @typedef {(code?: string) => void} Completion */

/**
 * Who is told what was read.
 * @typedef {object} Reader
 * @property {() => number} room How much one read takes at most.
 * @property {(bytes: Uint8Array) => Turn} data
 * @property {(code: string) => void} end With 'EOF' or an error code.
 * @property {() => boolean} bulk Whether the data may be thrown away. If not, it is left unread.
 */

/** How many buffers one system call takes. */
const IOV_MAX = 1024;
/** libuv reads again while reads fill its buffer, but no more often than this in one turn. */
const READS_PER_TURN = 32;

class Channel {
  /** @type {Endpoint | undefined} */
  endpoint;
  /** @type {import('./listener').Link['ends']} */
  ends;
  /** @type {import('./listener').Listener | undefined} Until the connection is reported. */
  listener;
  /** @type {string | undefined} Why connect() failed. */
  refusal;
  reading = false;
  bytesRead = 0;
  /** @type {Partial<Record<'connect' | 'write' | 'bulk' | 'shutdown', Completion>>} */
  #requests = {};
  /** @type {(() => void) | undefined} */
  #onClosed;
  handle = new Handle(Kind.DESCRIPTOR, {
    poll: () => this.#poll(false),
    hangUp: () => this.#poll(true),
    pending: () => (this.#requests.connect ? this.#reportConnect() : this.#reportOutput()),
    close: () => this.#cancel(),
  });

  /** @param {Reader} reader */
  constructor(reader) {
    this.reader = reader;
  }

  /** @param {import('./listener').Link} link */
  attach({ endpoint, ends }) {
    this.endpoint = endpoint;
    this.ends = ends;
    endpoint.onChange = () => this.#refresh();
    this.#refresh();
  }

  get #awaitsWritable() {
    const { connect, shutdown } = this.#requests;
    return Boolean(connect || (shutdown && !host.has('shutdown_is_pending')));
  }

  #refresh() {
    const { endpoint, handle } = this;
    handle.setReady(this.#awaitsWritable || Boolean(endpoint?.readable));
    if (endpoint?.hungUp) handle.hangUp();
  }

  /**
   * @param {'connect' | 'write' | 'bulk' | 'shutdown'} kind
   * @param {Completion} done
   */
  #begin(kind, done) {
    this.#requests[kind] = done;
    countRequests(1);
  }

  /** @param {'connect' | 'write' | 'bulk' | 'shutdown'} kind */
  #finish(kind) {
    const done = this.#requests[kind];
    this.#requests[kind] = undefined;
    countRequests(-1);
    return /** @type {Completion} */ (done);
  }

  /**
   * Waits for the connect() that has set `endpoint` or `refusal`.
   * @param {'poll' | 'pending'} phase Pending, where the system call itself failed.
   * @param {Completion} done
   */
  awaitConnect(phase, done) {
    this.#begin('connect', done);
    if (this.endpoint) this.endpoint.connecting = true;
    this.#awaitReport(phase);
  }

  /** @param {'poll' | 'pending'} phase */
  #awaitReport(phase) {
    if (phase === 'pending') return this.handle.feed();
    this.handle.watch(true);
    return this.#refresh();
  }

  /** @param {boolean} reading */
  setReading(reading) {
    this.reading = reading;
    this.handle.setActive(reading);
    this.handle.watch(reading || this.#awaitsWritable);
  }

  /**
   * @param {Uint8Array[]} buffers
   * @param {Completion} done Is called only if the write cannot finish at once.
   * @returns {string | undefined} An error code, or 'EAGAIN' if `done` will be called.
   */
  write(buffers, done) {
    const endpoint = /** @type {Endpoint} */ (this.endpoint);
    if (totalSize(buffers) >= BULK_BYTES) {
      this.#writeBulk(endpoint, totalSize(buffers), done);
      return 'EAGAIN';
    }
    if (buffers.length > 2 * IOV_MAX) unmodelled(`a write of more than ${2 * IOV_MAX} buffers`);
    const code = endpoint.send(join(buffers.slice(0, IOV_MAX)));
    if (code || buffers.length <= IOV_MAX) return code;
    const rest = join(buffers.slice(IOV_MAX));
    if (rest.length === 0) unmodelled(`empty buffers beyond the first ${IOV_MAX} of a write`);
    const secondCode = endpoint.send(rest);
    this.#begin('write', () => done(secondCode));
    this.handle.feed();
    return 'EAGAIN';
  }

  /**
   * Once the peer reads, the transfer ends in any later poll. A pool job has just that freedom.
   * @param {Endpoint} endpoint
   * @param {number} size
   * @param {Completion} done
   */
  #writeBulk(endpoint, size, done) {
    const interrupted = () => unmodelled('a large write whose reader closes');
    this.#begin('bulk', done);
    endpoint.onChange = () => (endpoint.peer.closed ? interrupted() : this.#refresh());
    const arrive = () => {
      if (this.handle.closing) return;
      endpoint.onChange = () => this.#refresh();
      this.#finish('bulk')();
    };
    endpoint.sendBulk(size, () => this.handle.closing || submit(1, arrive, Job.NEEDS_NO_THREAD));
  }

  /** @param {Completion} done */
  shutDown(done) {
    this.#begin('shutdown', done);
    this.#awaitReport(host.has('shutdown_is_pending') ? 'pending' : 'poll');
  }

  /**
   * @param {() => void} [onClosed]
   * @param {boolean} [abortive]
   */
  close(onClosed, abortive = false) {
    const { endpoint } = this;
    if (abortive && this.#requests.shutdown) unmodelled('a reset of a socket that is ending');
    this.#onClosed = onClosed;
    this.reading = false;
    this.handle.close();
    if (!endpoint) return;
    this.listener?.maybeForget(endpoint);
    endpoint.close(abortive);
  }

  /**
   * @param {boolean} hungUp Whether that was so when poll took its snapshot.
   * @returns {Turn}
   */
  *#poll(hungUp) {
    if (this.#requests.connect) return yield* this.#reportConnect();
    const endpoint = /** @type {Endpoint} */ (this.endpoint);
    const writable = this.#awaitsWritable;
    const seesHangUp = () => hungUp && !this.handle.closing && !endpoint.lags();
    // A descriptor that is served for being writable may have become readable after the snapshot.
    if (!writable || (this.reading && endpoint.readable && host.either())) {
      yield* this.#read(
        endpoint,
        () => hungUp && host.has('hang_up_ends_read_at_once') && seesHangUp(),
      );
    }
    const { write, shutdown } = this.#requests;
    if (!(write || shutdown) || this.handle.closing) return undefined;
    if (writable || seesHangUp()) yield* this.#reportOutput();
    return undefined;
  }

  /**
   * One read takes all that has arrived and fits.
   * @param {Endpoint} endpoint
   * @param {() => boolean} endsAtOnce Whether the end of the stream is taken for granted after it.
   * @returns {Turn}
   */
  *#read(endpoint, endsAtOnce) {
    for (let reads = 0; reads < READS_PER_TURN; reads++) {
      const room = this.reader.room();
      const result = endpoint.receive(room);
      if (result === BULK && this.reader.bulk()) this.bytesRead += endpoint.discardBulk();
      this.#refresh();
      if (typeof result === 'string') yield this.#end(result);
      if (typeof result !== 'object') return;
      const complete = !endpoint.hasData;
      this.bytesRead += result.length;
      yield* this.reader.data(result);
      if (!this.reading) return;
      if (result.length < room) {
        if (complete && endsAtOnce()) yield this.#end('EOF');
        return;
      }
      if (!endpoint.hasRest && (!endpoint.readable || endpoint.lags())) return;
    }
  }

  /** @param {string} code */
  #end(code) {
    this.setReading(false);
    return () => this.reader.end(code);
  }

  /** @returns {Turn} */
  *#reportConnect() {
    const code = this.refusal ?? this.#resetBeforeConnect();
    const done = this.#finish('connect');
    this.listener = undefined;
    if (this.endpoint) this.endpoint.connecting = false;
    this.handle.watch(false);
    this.#refresh();
    yield () => done(code);
  }

  #resetBeforeConnect() {
    const endpoint = /** @type {Endpoint} */ (this.endpoint);
    if (!endpoint.error || endpoint.lags()) return undefined;
    // A late handshake would have found the server gone.
    if (this.listener?.handle.closing && endpoint.lags()) return 'ECONNREFUSED';
    return endpoint.takeError();
  }

  /** @returns {Turn} */
  *#reportOutput() {
    if (this.#requests.write) yield this.#finish('write');
    if (!this.#requests.shutdown) return;
    const done = this.#finish('shutdown');
    if (!this.reading) this.handle.watch(false);
    if (!this.handle.closing) this.endpoint?.shutDown();
    this.#refresh();
    yield done;
  }

  /** @returns {Turn} */
  *#cancel() {
    for (const kind of /** @type {const} */ (['connect', 'write', 'bulk', 'shutdown'])) {
      if (!this.#requests[kind]) continue;
      const done = this.#finish(kind);
      yield () => done('ECANCELED');
    }
    if (this.#onClosed) yield this.#onClosed;
  }
}

module.exports = { Channel };
