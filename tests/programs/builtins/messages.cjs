// Clones values of each kind, and looks at a port and at its events.
function show(compute) {
  try {
    console.log(compute());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

class Tagged {
  field = 1;
  [Symbol.toStringTag] = 'Other';
}
const values = [
  Object.assign([1], { 2: 3 }),
  new Date(0), /a/g, new Map([[1, {}]]), new Set([1]), Buffer.from('ab'), Object(1n),
  new Tagged(), { get a() { delete this.b; return 1; }, b: 2 },
  () => 1, Symbol('a'), Promise.resolve(), new WeakMap(),
];
for (const value of values) show(() => structuredClone(value));
const { name, message, cause } = structuredClone(new RangeError('x', { cause: 2 }));
console.log(name, message, cause);

const { port1, port2 } = new MessageChannel();
show(() => new MessagePort());
console.log(port1.hasRef(), port1 instanceof EventTarget);
console.log(Object.keys(MessagePort.prototype).sort());
port1.onmessage = (event) => {
  console.log(event.data, event.type, event.ports, event instanceof MessageEvent, String(event));
  port1.close(() => console.log(port1.hasRef(), port1.postMessage(1)));
};
console.log(port2.postMessage(undefined));
