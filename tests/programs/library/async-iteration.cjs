// Every way to drive every kind of async generator, with the microtask generation of each event.
const settled = () => Promise.resolve('settled');
const failed = () => Promise.reject('failed');
const thenable = { then: (resolve) => resolve('thenable') };

function bare(methods) {
  let n = 0;
  const iterator = { next: async () => ({ value: n++, done: n > 2 }), ...methods };
  return { [Symbol.asyncIterator]: () => iterator };
}

const sources = {
  empty: async function* () {},
  values: async function* (log) { log(yield 1); yield settled(); yield thenable; return 4; },
  bareReturn: async function* () { yield 1; return; },
  returnsPromise: async function* () { return settled(); },
  returnsRejection: async function* (log) { try { return failed(); } catch (e) { log(e); } },
  yieldsRejection: async function* (log) { try { yield failed(); } catch (e) { log(e); } yield 2; },
  throws: async function* () { yield 1; throw 'thrown'; },
  cleansUp: async function* (log) { try { yield 1; yield 2; } finally { await 0; log('clean'); } },
  yieldsInCleanup: async function* () { try { yield 1; } finally { yield 'more'; } },
  failsCleanup: async function* () { try { yield 1; } finally { throw 'cleanup'; } },
  plainLoop: async function* (log) { for (const x of sources.sync(log)) return yield x; },
  awaitLoop: async function* (log) { for await (const x of sources.cleansUp(log)) yield x; },
  sync: function* (log) { try { yield 1; yield settled(); } finally { log('closed'); } },
  syncRejection: function* (log) { try { yield failed(); } finally { log('closed'); } },
  array: () => [1, settled(), thenable],
  noReturn: () => bare({}),
  plainReturn: (log) => bare({ return: (value) => (log('return'), { value, done: true }) }),
  promisedValue: () => bare({ return: async () => ({ value: settled(), done: true }) }),
  badReturn: () => bare({ return: () => 1 }),
};

const show = (value) => (value instanceof Error ? value.name : JSON.stringify(value));

function calls(...kinds) {
  return async (source, log) => {
    const iterator = source[Symbol.asyncIterator] && source[Symbol.asyncIterator]();
    if (!iterator || !iterator.throw) return;
    kinds.forEach((kind, i) => {
      iterator[kind](i === 1 ? settled() : i).then(log, (error) => log(['rejected', show(error)]));
    });
  };
}

const consumers = {
  toEnd: async (source, log) => { for await (const x of source) log(x); },
  breaks: async (source) => { for await (const _ of source) break; },
  returns: async (source) => { for await (const x of source) return x; },
  throws: async (source) => { for await (const _ of source) throw 'body'; },
  continuesOuter: async (source) => {
    outer: for (const _ of [1]) for await (const _ of source) continue outer;
  },
  labelled: async (source, log) => { let x; a: for await (x of source) { log(x); continue a; } },
  queued: calls('next', 'next', 'next', 'next', 'next', 'next', 'next'),
  queuedReturn: calls('next', 'return', 'next', 'return', 'next'),
  queuedThrow: calls('next', 'throw', 'next', 'throw', 'next'),
  returnFirst: calls('return', 'next', 'next'),
  throwFirst: calls('throw', 'return', 'next'),
};

async function* delegating(source, log) {
  log(yield* source);
}

function trial(name, source, consumer, delegated) {
  return new Promise((resolve) => {
    const events = [];
    let hops = 0;
    const log = (value) => void events.push(`${hops}:${show(value)}`);
    Promise.resolve().then(function hop() {
      if (++hops < 60) return void Promise.resolve().then(hop);
      resolve(console.log(name, events.join(' ')));
    });
    const iterable = delegated ? delegating(source(log), log) : source(log);
    consumer(iterable, log).then(log, (error) => log(['failed', show(error)]));
  });
}

(async () => {
  for (const [from, source] of Object.entries(sources)) {
    for (const [by, consumer] of Object.entries(consumers)) {
      await trial(`${from} ${by}`, source, consumer, false);
      await trial(`${from} ${by} through yield*`, source, consumer, true);
    }
  }
})();
