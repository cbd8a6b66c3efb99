// title: A promise resolved with a fulfilled promise runs its reaction in the third job
// rules: resolve-with-thenable
// node: 10-
// always: output "job 1", "job 2", "job 3", "settled", "job 4"

countJobs(4);
new Promise((resolve) => resolve(Promise.resolve())).then(() => console.log('settled'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
