// title: In newer releases a transform that pushes null reports the write a tick later
// rules: stream-transform
// needs: stream, setImmediate
// node: 18-20,22-
// always: output "written", "done returned" on node 18
// always: output "done returned", "written" on node 22-

const { Transform } = require('stream');

const transform = new Transform({
  transform(chunk, encoding, done) {
    setImmediate(() => {
      this.push(null);
      done();
      console.log('done returned');
    });
  },
});
transform.write('a', () => console.log('written'));
