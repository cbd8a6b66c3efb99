// Which built-ins a release has, and the job counts of those that the oracle supplies.
const members = {
  Promise: 'allSettled any withResolvers try',
  Array: 'fromAsync',
  Object: 'groupBy',
  Set: 'groupBy',
  Error: 'isError captureStackTrace stackTraceLimit',
  RegExp: 'escape',
  Symbol: 'dispose asyncDispose',
  globalThis: 'Iterator Float16Array InternalError',
};
for (const [owner, names] of Object.entries(members)) {
  for (const name of names.split(' ')) console.log(owner, name, typeof globalThis[owner][name]);
}
console.log(
  typeof [].toSorted,
  typeof new Set().union,
  typeof [].values().map,
  typeof new Map().getOrInsert,
);
console.log(
  String(Symbol.dispose),
  'a'.localeCompare('c'),
  new WeakRef(members).deref() === members,
);

let hops = 0;
Promise.resolve().then(function hop() {
  if (++hops < 40) Promise.resolve().then(hop);
});
const report = (name) => (value) => console.log(name, hops, String(value));

Promise.any([]).catch(report('any of none'));
Promise.any([Promise.reject(1), Promise.reject(2)]).catch(report('any of failures'));
Promise.any([Promise.reject(1), 2]).then(report('any'));
if (Array.fromAsync) {
  Array.fromAsync([]).then(report('empty'));
  Array.fromAsync([1, Promise.resolve(2)]).then(report('sync'));
  Array.fromAsync([1, 2], async (x, i) => x * i).then(report('mapped'));
  Array.fromAsync(
    (async function* () {
      yield 1;
      yield 2;
    })(),
  ).then(report('async'));
  Array.fromAsync(
    (async function* () {
      yield 1;
      throw 'thrown';
    })(),
  ).catch(report('failing'));
  Array.fromAsync([Promise.reject('rejected')]).catch(report('rejection'));
  const guarded = function* (x) {
    try {
      yield x;
    } finally {
      report('closed')(x);
    }
  };
  Array.fromAsync(guarded(Promise.reject('rejected'))).catch(report('guarded'));
  Array.fromAsync(guarded(1), () => Promise.reject('late')).catch(report('mapping rejects'));
  Array.fromAsync(guarded(2), () => {
    throw 'early';
  }).catch(report('mapping throws'));
}
