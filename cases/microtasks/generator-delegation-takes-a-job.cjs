// title: Passing a value through yield* takes one job more than yielding it
// rules: async-generator-jobs
// node: 20-
// always: output "direct", "delegated", "one job after direct"

async function* inner() {
  yield;
}
async function* outer() {
  yield* inner();
}

outer().next().then(() => console.log('delegated'));
inner()
  .next()
  .then(() => console.log('direct'))
  .then(() => console.log('one job after direct'));
