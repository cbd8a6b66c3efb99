// title: Awaiting a fulfilled promise takes one job
// rules: await-jobs, await-jobs-older-editions
// node: 10-
// always: output "job 1", "resumed", "job 2", "job 3", "job 4" on node 12-
// always: output "job 1", "job 2", "job 3", "resumed", "job 4" on node 10

countJobs(4);
(async () => {
  await Promise.resolve();
  console.log('resumed');
})();

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
