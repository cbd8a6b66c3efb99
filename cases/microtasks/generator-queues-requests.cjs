// title: An async generator serves calls to next one at a time, in order
// rules: async-generator-jobs
// node: 12-
// always: output "making a", "requested", "making b", "got a", "got b"

async function* letters() {
  console.log('making a');
  yield 'a';
  console.log('making b');
  yield 'b';
}
const generator = letters();
generator.next().then(({ value }) => console.log(`got ${value}`));
generator.next().then(({ value }) => console.log(`got ${value}`));
console.log('requested');
