// title: An abort destroys the streams at once, and newer releases pass its reason on
// rules: stream-pipeline
// needs: stream, AbortController
// node: 20,22.12-22,24-
// always: output "destroyed true", "AbortError because undefined" on node 20.1
// always: output "destroyed true", "AbortError because bored" on node 24-

const { PassThrough, promises } = require('stream');

const controller = new AbortController();
const source = new PassThrough();
promises
  .pipeline(source, new PassThrough(), { signal: controller.signal })
  .catch((error) => console.log(`${error.name} because ${error.cause}`));
controller.abort('bored');
console.log(`destroyed ${source.destroyed}`);
