// The members of a port, and ports that are made, closed and emptied in the middle of a poll.
const { MessageChannel, MessagePort, receiveMessageOnPort } = require('node:worker_threads');

const [a, b, c] = [0, 1, 2].map(() => new MessageChannel());
console.log(a.port1 instanceof MessagePort, a.port1.hasRef(), receiveMessageOnPort(a.port1));
a.port1.onmessage = ({ type, data, target }) => {
  console.log(type, data.get('key'), target === a.port1, a.port1.hasRef());
  a.port1.onmessage = null;
  console.log('released', a.port1.hasRef());
};
a.port2.postMessage(new Map([['key', 'value']]));

b.port2.once('message', () => {
  const late = new MessageChannel();
  late.port1.once('message', () => console.log('made during the poll'));
  setImmediate(() => {
    c.port2.once('message', () => console.log('made before it'));
    c.port1.postMessage(0);
    late.port2.postMessage(0);
  });
  b.port2.close((event) => console.log(event.type, b.port2.hasRef(), b.port1.postMessage(0)));
  console.log('closing', b.port2.postMessage(0), b.port1.postMessage(0));
});
b.port1.on('close', () => console.log('peer closed'));
b.port1.postMessage(0);
try {
  b.port1.postMessage(Symbol('unclonable'));
} catch (error) {
  console.log(error.name);
}
