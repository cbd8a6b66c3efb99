// Prints the results that the oracle claims to know to the last digit.
let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const show = (...values) => console.log(values.join(' '));

for (const bits of [0, 1, 31, 32, 63, 64, 65, 127, 128, 129, 256]) {
  for (const text of ['-1', '1', '-9223372036854775808', '18446744073709551615', '9'.repeat(50)])
    show(BigInt.asUintN(bits, BigInt(text)), BigInt.asUintN(bits, -BigInt(text)),
      BigInt.asIntN(bits, BigInt(text)));
}

for (let n = 1; n < 100; n++) {
  const x = random(1e9) / (1 + random(1e5));
  show(Math.hypot(x, n), Math.hypot(x, n, random(1e4)), Math.hypot(x, n, 0.1, random(99), x));
  show(Math.cbrt(n * n * n), Math.log2(2 ** (n % 53)), Math.log10(`1e${n % 23}`));
  show(x.toString(2), x.toString(16), x.toString(32), Math.floor(x * 1e6).toString(36));
  show(x.toFixed(n % 21), x.toPrecision(1 + (n % 21)), x.toExponential(n % 21), (n / 8).toFixed(2));
}

const trivial = [0, -0, 1, -1, Infinity, -Infinity, NaN];
for (const x of trivial) {
  show(Math.asin(x), Math.acos(x), Math.atan(x), Math.exp(x), Math.log(x), Math.cbrt(x));
  show(...trivial.map((y) => Math.atan2(x, y)), ...trivial.map((y) => Math.hypot(x, y)));
}
for (const name of 'sin cos tan sinh cosh tanh asinh acosh atanh expm1 log1p'.split(' '))
  show(Math[name](0), Math[name](Infinity), Math[name](-Infinity));
for (let n = -4; n <= 4; n++) show(Math.sin(n * (Math.PI / 2)), Math.cos(n * (Math.PI / 2)));
show(Math.log(2), Math.log(10), Math.log(Math.E));
