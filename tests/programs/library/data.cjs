// The modules that only compute: Buffer, text, clones, paths, URLs and assertions.
const assert = require('assert');
const path = require('path');
const url = require('url');
const util = require('util');
const { StringDecoder } = require('string_decoder');

function show(action, describe = (error) => error.message) {
  try {
    console.log(util.inspect(action(), { breakLength: Infinity }));
  } catch (error) {
    console.log(error.name, error.code, describe(error));
  }
}

const text = 'aé€😀\ud800z';
const bytes = Buffer.from(text);
for (const encoding of ['utf8', 'latin1', 'ascii', 'UCS-2', 'hex', 'base64', 'base64url', 'none']) {
  show(() => [bytes.toString(encoding), Buffer.from(bytes.toString(encoding), encoding)]);
  show(() => {
    const decoder = new StringDecoder(encoding);
    const source = encoding === 'UCS-2' ? Buffer.from('a😀z', encoding) : bytes.subarray(0, 9);
    return [...source].map((byte) => decoder.write(Buffer.of(byte))).join('') + decoder.end();
  });
}
[
  () => [Buffer.from('a-b_ c=d', 'base64'), Buffer.from('12xy34', 'hex'), Buffer.from([257, -1])],
  () => Buffer.from([0xe2, 0x82, 0x41, 0xf0, 0x9f, 0xff, 0xc0, 0x80, 0xed, 0xa0, 0x80]).toString(),
  () => [Buffer.alloc(5, 'ab'), Buffer.alloc(2, 7), Buffer.alloc(4).fill('ff', 1, 3, 'hex')],
  () => [Buffer.concat([bytes, bytes], 15), Buffer.byteLength(text), JSON.stringify(Buffer.of(1))],
  () => [bytes.indexOf('€'), bytes.lastIndexOf(0x61), bytes.includes('z', -1), bytes.indexOf('')],
  () => [
    bytes.slice(-2),
    bytes.map((b) => b + 1),
    bytes.compare(Buffer.of(97)),
    bytes.equals(bytes),
  ],
  () => {
    const b = Buffer.alloc(4);
    return [b.write('a€€'), b.write('€', 2), bytes.copy(b, 3), b];
  },
  () => {
    const b = Buffer.alloc(8);
    return [b.writeInt16BE(-2, 1), b.readUInt32LE(), b.readBigInt64BE()];
  },
  () => Buffer.alloc(1).writeUInt8(256),
  () => Buffer.alloc(4).readUInt16LE(3),
  () => Buffer.from(1),
  () => Buffer.concat([1]),
  () => [btoa('hi'), atob('aGk'), new TextDecoder().decode(new TextEncoder().encode('\ufeffé'))],
  () => atob('$'.repeat(4)),
  () =>
    structuredClone({ a: [new Date(0), /x/g], m: new Map([[1, new Set([2])]]), b: Buffer.of(1) }),
  () => {
    const a = { n: 1 };
    a.a = a;
    const b = structuredClone(a);
    return [b.a === b, b !== a];
  },
  () => {
    const e = structuredClone(new RangeError('far'));
    return [e.name, e.message];
  },
  () => structuredClone({ promise: Promise.resolve() }),
].forEach((action) => show(action));

const paths = [
  '',
  '.',
  '..',
  '/',
  '//a',
  '/a/b/',
  'a/../../b.c',
  './.d',
  '/a//b.tar.gz/',
  'a.',
  '/../x',
];
for (const p of paths) {
  show(() => [path.normalize(p), path.dirname(p), path.basename(p, '.gz'), path.parse(p)]);
  show(() => [path.join('x', p), path.resolve('/r/s', p), path.relative('/a/c', `/${p}`)]);
}
show(() => path.format({ dir: 'd', name: 'n', ext: 'e' }));
show(() => path.join(1));

const base = 'http://localhost:80/a/b?q=1#h';
for (const input of [
  '',
  '#x',
  '?y z',
  'c/./d/..',
  '../../é f',
  '//127.0.0.1:8080',
  'HTTPS://A.b:443/%2e',
  'file:///t/a%20b',
  'data:text/plain,a b?c#d',
  'node:fs',
  'http://a:99999',
]) {
  show(() => {
    const u = new URL(input, base);
    return [u.href, u.origin, u.host, u.pathname, u.search, u.hash];
  });
}
show(() => new URL('relative'));
show(() => [url.fileURLToPath('file:///a%20b'), url.pathToFileURL('/a b#%/').href]);
show(() => {
  const u = new URL('http://h/?a=1+2&b=%C3%A9&a=3');
  u.searchParams.set('a', 'x y&z');
  return [u.href, [...u.searchParams], `${new URLSearchParams({ k: '~' })}`];
});

const pairs = [
  [1, '1'],
  [NaN, NaN],
  [0, -0],
  [[1], ['1']],
  [{ a: 1 }, { a: 1 }],
  [[], {}],
  [null, undefined],
  [new Set([{ a: 1 }, 2]), new Set([2, { a: 1 }])],
  [new Map([[1, 2]]), new Map([[1, 3]])],
  [Buffer.of(1), Uint8Array.of(1)],
  [new Error('a'), new Error('b')],
  [Object.create(null), {}],
];
for (const [a, b] of pairs) {
  for (const method of [
    'equal',
    'strictEqual',
    'deepEqual',
    'deepStrictEqual',
    'notDeepStrictEqual',
  ]) {
    show(
      () => assert[method](a, b),
      (error) => error.operator,
    );
  }
}
const fails = () => {
  throw new TypeError('bad');
};
[
  () => assert(0, 'own'),
  () => assert.strict.equal(1, 2),
  () => assert.equal('a', 'b'),
  () => assert.fail(),
  () => assert.ifError(new Error('unwanted')),
  () => assert.match('abc', /b/),
  () => assert.throws(() => {}, TypeError),
  () => [TypeError, /bad/, { message: /b/, name: 'TypeError' }].map((e) => assert.throws(fails, e)),
  () => assert.throws(fails, { message: 'good' }, 'own'),
  () => assert.doesNotThrow(fails),
].forEach((action) => show(action));
