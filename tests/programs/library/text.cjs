// TextEncoder, TextDecoder, Blob and what inspect needs from V8.
const { Writable } = require('stream');
const { isDeepStrictEqual } = require('util');

function show(compute) {
  try {
    console.log(JSON.stringify(compute()));
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const text = '\ufeffaé€😀\ufeff';
for (const [name, bytes] of [
  ['utf-8', Buffer.from(text)],
  ['utf-16le', Buffer.from(text, 'utf16le')],
]) {
  for (const ignoreBOM of [false, true]) {
    const decoder = new TextDecoder(name, { ignoreBOM, fatal: ignoreBOM });
    show(() => decoder.decode(bytes));
    for (let cut = 0; cut <= bytes.length; cut += name === 'utf-8' ? 1 : 2) {
      const [start, end] = [bytes.subarray(0, cut), bytes.subarray(cut)];
      show(() => [decoder.decode(start, { stream: true }), decoder.decode(end)]);
    }
  }
}
const malformed = new Uint8Array([0x61, 0xe0, 0x80, 0xff, 0xf0, 0x9f]);
show(() => new TextDecoder().decode(new DataView(malformed.buffer, 1)));
show(() => new TextDecoder('utf-8', { fatal: true }).decode(malformed));
const cutShort = new TextDecoder();
show(() => [cutShort.decode(malformed, { stream: true }), cutShort.decode()]);
for (let room = 0; room < 12; room++)
  show(() => new TextEncoder().encodeInto('aé😀\ud800', new Uint8Array(room)));
show(() => Buffer.alloc(3).write(1));

const map = new Map([[1, 'a'], [2, 'b'], [3, 'c']]);
const [entries, values] = [map.entries(), new Set('abc').values()];
entries.next();
values.next();
console.log(entries, map.keys(), map.values(), values, new Set('ab').entries());
map.delete(1);
map.delete(2);
console.log(entries, [...values], values);
console.log(Object.create(null), Object.setPrototypeOf({ a: 1 }, null));
console.table([{ wide: '中文😀', narrow: 'e\u0301' }]);
class Point {}
console.log(isDeepStrictEqual(new Point(), new Point()), Buffer);
const failing = new console.Console(new Writable({ write: () => Buffer.alloc(-1) }));
failing.log('the error is swallowed');

(async () => {
  const blob = new Blob([new Blob(['a', 'bb']), '', new Uint8Array([99, 99])]);
  for (const part of [new Blob([]), blob.slice(1, 4), blob.slice(3), blob]) {
    let jobs = 0;
    const count = () => ++jobs < 40 && queueMicrotask(count);
    count();
    console.log(await part.text(), jobs);
    await new Promise((resolve) => setImmediate(resolve));
    for await (const chunk of part.stream()) console.log(chunk);
  }
})();
