// title: Promise jobs wait until every listener of a message has run
// rules: port-listeners
// needs: MessageChannel
// always: output "first", "second", "first resumed", "second resumed"

const { port1, port2 } = new MessageChannel();
for (const name of ['first', 'second']) {
  port2.addEventListener('message', async () => {
    console.log(name);
    await null;
    console.log(`${name} resumed`);
    port2.close();
  });
}
port2.start();
port1.postMessage(0);
