'use strict';
// Where QuickJS is not V8. Loading this file, before the program, makes each difference exact or
// undecided. tests/test_engine.py shows that QuickJS still needs every work-around here.

const { apply, intercept, isSameClass } = require('./natives');
const { HELPER } = require('./rewrite');

require('./builtins');

/** @type {object | undefined} */
let helper;
Object.defineProperty(globalThis, HELPER, { get: () => (helper ??= require('./runtime')) });

// A program's async generators are driven by async-generator.js.
async function* example() {}
const { prototype } = Object.getPrototypeOf(example);
for (const kind of ['next', 'return', 'throw']) {
  intercept(prototype, kind, (native, self, args) =>
    isSameClass(self, example())
      ? require('./async-generator').request(self, kind, args[0], native)
      : apply(native, self, args),
  );
}
