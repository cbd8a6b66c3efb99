// Prints every global, and every member of the language's classes with its attributes.
const { getOwnPropertyDescriptor, getPrototypeOf } = Object;

// The oracle has no value for these, and gives one as undecided. Only their presence is compared.
const UNMODELLED = [/^RegExp\.(\$.|input|last\w+|\w+Context)$/, /waitAsync|rawJSON|Base64|Hex/i,
  /^BigInt\.prototype\.toLocaleString$/, /\.(caller|arguments)$/];
// The first is in only some builds of Node 26. The oracle must notice when the second is set.
const ALWAYS_GUARDED = ['Temporal', 'prepareStackTrace'];

const keysOf = (owner) => Reflect.ownKeys(owner)
  .filter((key) => !ALWAYS_GUARDED.includes(key))
  .sort((a, b) => (String(a) < String(b) ? -1 : 1));

function show(owner, path) {
  for (const key of keysOf(owner)) {
    const name = `${path}.${String(key)}`;
    if (UNMODELLED.some((pattern) => pattern.test(name)) || key === 'length') {
      console.log(name);
      continue;
    }
    const { value, writable, enumerable, configurable } = getOwnPropertyDescriptor(owner, key);
    console.log(name, typeof value, writable, enumerable, configurable);
    if (key === 'prototype') show(value, name);
  }
}

console.log(keysOf(global).map(String).join('\n'));

const names = `Object Function Array Number Boolean String Symbol BigInt Date Promise RegExp Error
  AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError JSON Math
  ArrayBuffer SharedArrayBuffer DataView Atomics Int8Array Uint8Array Uint8ClampedArray Int16Array
  Uint16Array Int32Array Uint32Array Float16Array Float32Array Float64Array BigInt64Array
  BigUint64Array Map Set WeakMap WeakSet WeakRef FinalizationRegistry Proxy Reflect Iterator
  SuppressedError DisposableStack AsyncDisposableStack`;
for (const name of names.split(/\s+/)) if (name in global) show(global[name], name);

show(getPrototypeOf(Int8Array), 'TypedArray');
show(getPrototypeOf([].keys()), 'ArrayIterator');
show(getPrototypeOf(getPrototypeOf([].keys())), 'IteratorPrototype');
show(getPrototypeOf(function* () {}), 'Generator');
