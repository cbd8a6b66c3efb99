// title: 'finish' comes a tick after _final calls back
// rules: stream-finish
// needs: stream, setImmediate, process.nextTick
// always: output "final", "script", "done returned", "finish", "tick"

const { Writable } = require('stream');

const sink = new Writable({
  final(done) {
    console.log('final');
    setImmediate(() => {
      done();
      console.log('done returned');
      process.nextTick(() => console.log('tick'));
    });
  },
});
sink.on('finish', () => console.log('finish'));
sink.end();
console.log('script');
