// Emitters, event targets and signals, with the microtask generation of each result.
const events = require('events');
const timers = require('timers/promises');
const util = require('util');
const assert = require('assert');

const { EventEmitter } = events;
let hops = 0;
const log = (...parts) => console.log(hops, parts.join(' '));
const watch = (name, promise) =>
  promise.then(
    (value) => log(name, JSON.stringify(value)),
    (e) => log(name, e.name, e.code, e.message),
  );
function attempt(action) {
  try {
    action();
  } catch (e) {
    log(e.name, e.code, e.message);
  }
}

const steps = [
  () => {
    const emitter = new EventEmitter();
    const listener = function () {
      log('heard', this === emitter);
    };
    emitter.on('removeListener', (type, f) => log('removed', String(type), f === listener));
    emitter.on('newListener', (type, f) => log('added', type, f === listener));
    emitter.once('a', listener).on('a', listener).prependOnceListener('b', listener);
    log(
      emitter.listenerCount('a'),
      emitter.eventNames(),
      emitter.rawListeners('b')[0] === listener,
    );
    log(emitter.emit('a'), emitter.emit('b'), emitter.emit('b'));
    emitter.removeAllListeners();
    attempt(() => emitter.emit('error', { code: 1 }));
    attempt(() => emitter.on('a', 'listener'));
  },
  () => {
    function Old() {
      EventEmitter.call(this);
    }
    util.inherits(Old, EventEmitter);
    const emitter = new Old();
    watch('once', events.once(emitter, 'a'));
    watch('once error', events.once(emitter, 'b'));
    emitter.emit('a', 1, 2);
    emitter.emit('error', new Error('failed'));
    watch('once aborted', events.once(emitter, 'a', { signal: AbortSignal.abort() }));
  },
  () => {
    const emitter = new EventEmitter();
    const controller = new AbortController();
    const iterator = events.on(emitter, 'a', { signal: controller.signal });
    for (const i of [1, 2, 3]) watch(`next ${i}`, iterator.next());
    emitter.emit('a', 1);
    controller.abort();
    log(emitter.listenerCount('a'), emitter.listenerCount('error'));
  },
  () => {
    const target = new EventTarget();
    const late = () => log('late');
    target.addEventListener(
      'a',
      (event) => {
        log('first', event.eventPhase, event.currentTarget === target);
        target.addEventListener('a', late);
        event.preventDefault();
      },
      { once: true, passive: true },
    );
    target.addEventListener('a', (event) => log('second', event.eventPhase, !event.currentTarget));
    target.addEventListener('a', {
      handleEvent() {
        throw new Error('from handleEvent');
      },
    });
    target.addEventListener('a', () => {
      throw new Error('from a function');
    });
    log(target.dispatchEvent(new Event('a', { cancelable: true })));
    target.addEventListener('b', (event) => event.stopImmediatePropagation());
    target.addEventListener('b', late, true);
    target.removeEventListener('b', late, true);
    watch(
      'once despite stop',
      events.once(target, 'b').then(([event]) => event.type),
    );
    log(events.getEventListeners(target, 'b').length, target.dispatchEvent(new Event('b')));
    attempt(() => target.dispatchEvent({}));
  },
  () => {
    const controller = new AbortController();
    const { signal } = controller;
    const composites = AbortSignal.any
      ? [AbortSignal.any([signal]), AbortSignal.any([signal])]
      : [];
    signal.onabort = () => log('replaced');
    signal.addEventListener('abort', (event) =>
      log(
        event.isTrusted,
        composites.map((s) => s.aborted),
      ),
    );
    signal.onabort = () => log('handler');
    composites.reverse().forEach((each, i) => (each.onabort = () => log('composite', i)));
    watch('sleep', timers.setTimeout(1e6, 1, { signal }));
    watch('wait', timers.scheduler.wait(1e6, { signal }));
    watch('interval', timers.setInterval(1e6, 1, { signal }).next());
    watch(
      'aborted',
      (util.aborted?.(signal, {}) ?? Promise.resolve()).then(() => 1),
    );
    controller.abort();
    attempt(() => signal.throwIfAborted());
    watch('bad options', timers.setTimeout(1, 1, { ref: 1 }));
  },
  () => {
    watch('promisified', util.promisify((a, done) => done(null, a))(1));
    watch('promisified error', util.promisify((done) => done(new Error('failed')))());
    util.callbackify(() => Promise.reject(null))((error) => log(error.code));
    watch('rejects', assert.rejects(Promise.reject(new Error('x')), /x/));
    watch(
      'does not reject',
      assert.rejects(async () => {}),
    );
    watch(
      'doesNotReject',
      assert.doesNotReject(async () => {}),
    );
    util.deprecate(() => {}, 'old', 'DEP1')();
  },
];

process.on('uncaughtException', (error) => log('uncaught', error.message));
process.on('warning', (warning) => log(warning.name, warning.message));
for (const step of steps) {
  setImmediate(() => {
    hops = 0;
    Promise.resolve().then(function hop() {
      if (++hops < 20) Promise.resolve().then(hop);
    });
    step();
  });
}
