// title: A socket served by the last poll and ready again keeps its place ahead
// rules: poll-ready-order
// needs: dgram, setImmediate
// always: calmly output "a 1", "a 3", "b 2"
// always: "a 1" before "a 3"

const dgram = require('dgram');

const [a, b] = ['a', 'b'].map((name) => {
  const socket = dgram.createSocket('udp4').bind(0, '127.0.0.1');
  return socket.on('message', (message) => {
    console.log(`${name} ${message}`);
    if (`${message}` === '1') setImmediate(sendMore);
    else socket.close();
  });
});
function sendMore() {
  a.send('2', b.address().port, '127.0.0.1');
  a.send('3', a.address().port, '127.0.0.1');
}
setImmediate(() => a.send('1', a.address().port, '127.0.0.1'));
