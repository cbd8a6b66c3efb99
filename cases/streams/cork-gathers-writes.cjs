// title: Corked writes go out together when uncork() is called
// rules: stream-write-tick
// needs: stream, process.nextTick
// always: output "corked", "writing 2", "tick", "a written", "b written"

const { Writable } = require('stream');

const sink = new Writable({
  writev(chunks, done) {
    console.log(`writing ${chunks.length}`);
    done();
  },
});
sink.cork();
sink.write('a', () => console.log('a written'));
sink.write('b', () => console.log('b written'));
process.nextTick(() => console.log('tick'));
console.log('corked');
sink.uncork();
