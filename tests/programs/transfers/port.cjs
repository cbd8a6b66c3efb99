const { port1, port2 } = new MessageChannel();
port1.postMessage('early');
port2.on('close', () => console.log('the old port closed'));
const heir = structuredClone(port2, { transfer: [port2] });
port1.postMessage('late');
heir.on('message', (message) => {
  console.log(message);
  if (message === 'late') heir.close();
});
port1.on('close', () => console.log('the peer closed'));
heir.on('close', () => console.log('the heir closed'));

(function count(turn) {
  console.log('turn', turn);
  if (turn < 3) setImmediate(count, turn + 1);
})(0);
