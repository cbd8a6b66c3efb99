// title: In newer releases destroy() on a duplex fails the writes that wait
// rules: stream-destroy
// needs: stream, process.nextTick
// node: 18-20,22.3-
// always: output "close", "tick" on node -20.12
// always: output "callback ERR_STREAM_DESTROYED", "close", "tick" on node 22.3-

const { Duplex } = require('stream');

const duplex = new Duplex({ write: (chunk, encoding, done) => done() });
duplex.on('close', () => console.log('close'));
duplex.cork();
duplex.write('a', (error) => console.log(`callback ${error.code}`));
duplex.destroy();
process.nextTick(() => console.log('tick'));
