'use strict';
// Where QuickJS is not V8. Loading this file, before the program, makes each difference exact or
// undecided. tests/test_engine.py shows that QuickJS still needs every work-around here.

const { intercept } = require('./natives');
const { HELPER } = require('./rewrite');

require('./builtins');

Object.defineProperty(globalThis, HELPER, { get: () => require('./runtime') });

// A program's async generators are driven by async-generator.js.
const prototype = Object.getPrototypeOf(async function* () {}).prototype;
for (const kind of ['next', 'return', 'throw']) {
  intercept(prototype, kind, (native, self, args) =>
    require('./async-generator').request(self, kind, args[0], native),
  );
}
