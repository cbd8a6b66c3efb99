// title: In an async generator, closing a plain for...of takes no promise job
// rules: async-generator-jobs
// node: 12-
// always: output "closed", "job 1", "ended", "job 2"
function* items() {
  try {
    yield;
  } finally {
    console.log('closed');
  }
}

const generator = (async function* () {
  for (const _ of items()) return;
})();

Promise.resolve()
  .then(() => console.log('job 1'))
  .then(() => console.log('job 2'));
generator.next().then(() => console.log('ended'));
