// title: destroy() gives 'error' and 'close' in one tick
// rules: stream-destroy
// needs: stream, process.nextTick
// always: output "destroyed true", "error", "close", "tick", "tick from error"

const { Readable } = require('stream');

const source = new Readable();
source.on('error', () => {
  console.log('error');
  process.nextTick(() => console.log('tick from error'));
});
source.on('close', () => console.log('close'));
source.destroy(new Error('stop'));
process.nextTick(() => console.log('tick'));
console.log(`destroyed ${source.destroyed}`);
