// title: An async generator awaits the value or promise that it yields
// rules: async-generator-jobs
// node: 12-
// always: output "job 1", "job 2", "value", "promise", "job 3"

async function* yields(value) {
  yield value;
}
countJobs(3);
yields(1).next().then(() => console.log('value'));
yields(Promise.resolve()).next().then(() => console.log('promise'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
