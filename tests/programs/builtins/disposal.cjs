// Disposes of each pair of resources, and prints in which job each step happens.
const resources = {
  null: (stack) => stack.use(null),
  async: (stack, log) => stack.use({ async [Symbol.asyncDispose]() { log('async'); } }),
  slow: (stack, log) => stack.defer(async () => log(await 'slow')),
  plain: (stack, log) => stack.adopt('plain', log),
  sync: (stack, log) => stack.use({ [Symbol.dispose]: () => (log('sync'), new Promise(() => {})) }),
  syncThrows: (stack) => stack.use({ [Symbol.dispose]() { throw 'syncThrows'; } }),
  throws: (stack) => stack.defer(() => { throw 'throws'; }),
  rejects: (stack) => stack.defer(() => Promise.reject('rejects')),
  none() {},
};

async function trace(first, second) {
  const steps = [];
  let job = 0;
  const log = (text) => steps.push(`${text}@${job}`);
  const stack = new AsyncDisposableStack();
  resources[first](stack, log);
  resources[second](stack, log);
  const counted = (async () => { while (job < 20) job += await 1; })();
  stack.move().disposeAsync().then(() => log('done'), (error) =>
    log(error instanceof SuppressedError ? [error, error.error, error.suppressed] : error));
  await counted;
  console.log(first, second, stack.disposed, steps.join(' '));
}

(async () => {
  for (const first in resources) for (const second in resources) await trace(first, second);
})();
