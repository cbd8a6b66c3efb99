// title: Ports closed in one iteration report in reverse order
// rules: close-reverse-order
// needs: MessageChannel
// always: output "c", "a", "b"

const [a, b, c] = ['a', 'b', 'c'].map((name) => {
  const { port1 } = new MessageChannel();
  return port1.on('close', () => console.log(name));
});
b.close();
a.close();
c.close();
