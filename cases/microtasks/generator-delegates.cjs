// title: A value passed through yield* is seen in the third job
// rules: async-generator-jobs, await-jobs-older-editions
// node: 12-
// always: output "job 1", "job 2", "job 3", "value", "job 4" on node 20-
// always: output "job 1", "job 2", "job 3", "job 4", "value" on node -18

async function* inner() {
  yield 1;
}
async function* outer() {
  yield* inner();
}
countJobs(4);
outer().next().then(() => console.log('value'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
