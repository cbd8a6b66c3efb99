// title: In newer releases a later error replaces an AbortError
// rules: stream-pipeline
// needs: stream
// node: 20-24,26.1-
// always: output "script", "callback aborted" on node 20-22
// always: output "script", "callback stuck" on node 26.1-

const { PassThrough, Writable, pipeline } = require('stream');

const source = new PassThrough();
const sink = new Writable({ destroy: (error, done) => done(new Error('stuck')) });
pipeline(source, sink, (error) => console.log(`callback ${error.message}`));
source.destroy(Object.assign(new Error('aborted'), { name: 'AbortError' }));
console.log('script');
