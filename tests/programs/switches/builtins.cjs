// Shows the switches for built-ins and globals. Each name came, or went, with one of them.
const globals = ['queueMicrotask', 'globalThis', 'root', 'WeakRef', 'atob', 'structuredClone',
  'fetch', 'Performance', 'localStorage'];
console.log(globals.filter((name) => name in global).join(' '));
console.log('at' in [], 'hasOwn' in Object, Object.keys(Symbol).length);
// Where a function has these of its own, listing its keys is undecided.
if ('localStorage' in global) console.log(Object.getOwnPropertyNames(function () {}).join(' '));
[1, 2, 3, 4].sort((a, b) => (console.log(a, b), a - b));
