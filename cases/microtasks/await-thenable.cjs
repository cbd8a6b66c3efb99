// title: Awaiting a thenable takes two jobs
// rules: await-jobs, resolve-with-thenable
// node: 10-
// always: output "job 1", "job 2", "resumed", "job 3"

countJobs(3);
(async () => {
  await { then: (resolve) => resolve() };
  console.log('resumed');
})();

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
