const memory = new Uint8Array([1, 2, 3]);
const moved = structuredClone({ memory }, { transfer: [memory.buffer] });
console.log(memory.length, moved);

const { port1, port2 } = new MessageChannel();
const sent = new ArrayBuffer(2);
port1.postMessage(sent, [sent]);
port2.once('message', (message) => {
  console.log(sent.byteLength, message);
  port2.close();
});
