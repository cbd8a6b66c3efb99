// util.inspect returns a string, so these lines must match to the character.
const { inspect, format } = require('util');

const show = (value, options) => console.log(inspect(value, options));
const range = (n, f = (i) => i) => Array.from({ length: n }, (_, i) => f(i));

class Point {
  constructor() {
    this.x = 1;
  }
}
class Tagged {
  get [Symbol.toStringTag]() {
    return 'tag';
  }
}
class List extends Array {}
class Table extends Map {}
const cyclic = { name: 'a', list: [] };
cyclic.list.push(cyclic, { cyclic });
const rejected = Promise.reject('no');
rejected.catch(() => {});

[
  -0, 1e21, 10n, Symbol('s'), null, undefined, '', "it's", '\'"', '\'"`', 'a\nb\t\x01\x7f\\\ud800é',
  'line of text\n'.repeat(8), { text: 'line of text\n'.repeat(8) }, 'x'.repeat(10002),
  [], {}, [[]], [[[[1]]]], { a: { b: { c: { d: 1 } } } }, { a: { b: { c: {} } } },
  { 'a-b': 1, 2: 2, _c: 3, $d: 4, [Symbol('k')]: 5 }, { get a() { return 1; }, set b(_) {} },
  new Array(3), Object.assign(new Array(9), { 1: 1, 5: 2 }), Object.assign([1], { extra: true }),
  new Point(), new Tagged(), List.of(1), new Table([[1, 2]]), Object.create(null), Point, List,
  { a: { b: { c: new Point(), d: Object.assign(Object.create(null), { e: 1 }), f: [1] } } },
  { a: { b: { c: new Map([[1, 1]]), d: new Set(), e: Object.assign(() => {}, { p: 1 }) } } },
  () => {}, function named() {}, async () => {}, function* g() {}, async function* h() {},
  Object.assign(function withProperty() {}, { a: 1 }), (function* () {})(), cyclic,
  new Map([[{ k: 1 }, new Set([1, 'two'])]]), new Set(range(30)), new WeakMap(), new WeakSet(),
  new Date(0), new Date(NaN), /a\/b/gi, Object(1), Object('ab'), Object(false), Object(1n),
  Promise.resolve({ a: 1 }), new Promise(() => {}), rejected,
  (function () { return arguments; })(1), new Uint8Array(3),
  new Float64Array([0.5, -0]), new ArrayBuffer(2), Buffer.from('hi'),
  Buffer.alloc(0), Buffer.alloc(52), { nested: Buffer.from([1]) }, new AbortController(),
  range(7), range(27), range(101), range(250, (i) => i * 37), range(30, (i) => `item ${i}`),
  range(12, (i) => '漢字'.repeat(i % 3)), range(8, (i) => ({ id: i })), range(9, (i) => [i, i]),
  { [inspect.custom]: (depth) => `depth ${depth}\nmore` }, [{ [inspect.custom]: () => ({ a: 1 }) }],
].forEach((value) => show(value));

show({ a: { b: { c: { d: 1 } } } }, { depth: null });
show({ a: { b: 1 } }, { depth: 0 });
show({ b: [1, 2], a: 1 }, { compact: false, sorted: true });
show(range(20), { maxArrayLength: 3 });
show(range(40), { breakLength: Infinity });

// Seeded values of every size, for the line breaking.
let seed = 1;
const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
function value(depth) {
  const size = below(depth > 0 ? 12 : 1) + below(2);
  const members = () => range(size, (i) => ['k'.repeat(below(6) + 1) + i, value(depth - 1)]);
  return [
    () => below(10 ** below(7)),
    () => 'w'.repeat(below(18)),
    () => range(below(40), () => below(10 ** below(4))),
    () => range(size, () => value(depth - 1)),
    () => Object.fromEntries(members()),
    () => new Map(members()),
  ][below(depth > 0 ? 6 : 2)]();
}
range(120, () => show(value(below(3) + 1), { depth: below(4) }));

console.log(format('%s|%s|%s|%s|%s', 'a', -0, 1n, null, Symbol('s')));
console.log(
  format('%s|%s|%s|%s', { a: { b: 1 } }, [1, [2]], new Point(), { toString: () => 'own' }),
);
console.log(format('%s|%s', new Date(0), Buffer.from('bytes')));
console.log(format('%d|%d|%i|%f|%d|%i', '0x10', 'x', '12.5px', '1.5e3', 2n, Symbol('s')));
console.log(format('%j|%j|%j|%O|%c!', { a: [1] }, cyclic, undefined, { a: 1 }, 'color: red'));
console.log(
  format('%%|%%s|%x|%s|%s', 'one'),
  format('%%'),
  format(1, '%s', 2),
  format(),
  format('%', 1),
);
console.log(Object.keys(require('util').types).join(' '));
