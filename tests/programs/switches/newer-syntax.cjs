// Uses syntax that older releases lack. One that lacks any of it prints nothing.
// The oracle looks at the syntax of a source that it rewrites, as it does for an async generator.
class Counter {
  async *[Symbol.asyncIterator]() {}
  static start = 1_000;
  static {
    Counter.start ||= 1;
  }
  #step() {
    return /a/d.test('a') && /[\w--a]/v.test('b') && /(?i:a)/.test('A');
  }
  next() {
    return Counter.start + this.#step();
  }
}
console.log(new Counter().next(), Math.round(1.1 ** 40));
