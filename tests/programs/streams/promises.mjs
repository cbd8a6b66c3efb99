// Pipelines of every kind of stage, against a chain of promise jobs and one of ticks.
import { PassThrough, Readable, Writable, addAbortSignal } from 'node:stream';
import { json, text } from 'node:stream/consumers';
import { finished, pipeline } from 'node:stream/promises';

async function timed(name, work) {
  await new Promise(setImmediate);
  let jobs = 0;
  let ticks = 0;
  const job = () => ++jobs < 200 && queueMicrotask(job);
  const tick = () => ++ticks < 200 && process.nextTick(tick);
  queueMicrotask(job);
  process.nextTick(tick);
  const result = await work().catch((error) => error.code ?? error.message);
  console.log(name, `${result}`, jobs, ticks);
}

const slow = () =>
  new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => process.nextTick(done) });

async function* twice(source) {
  for await (const chunk of source) yield `${chunk}${chunk}`;
}

async function* failing() {
  yield 'a';
  throw new Error('lost');
}

await timed('streams', () => pipeline(Readable.from(['a', 'b']), new PassThrough(), slow()));
await timed('array', () => pipeline(['a', Promise.resolve('b')], slow()));
await timed('functions', () => pipeline(Readable.from(['a', 'b']), twice, text));
await timed('failure', () => pipeline(failing, new PassThrough(), slow()));
await timed('toArray', () => Readable.from(twice(['a', 'b'])).toArray());
await timed('json', () => json(twice(['1'])));
await timed('premature', () => finished(new PassThrough().destroy()));
await timed('signal', () => finished(addAbortSignal(AbortSignal.abort(), new PassThrough())));
Readable.from(['to standard output\n']).pipe(process.stdout);
