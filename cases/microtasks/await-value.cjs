// title: Awaiting a plain value takes one job
// rules: await-jobs
// node: 10-
// always: output "job 1", "resumed", "job 2"

countJobs(2);
(async () => {
  await 1;
  console.log('resumed');
})();

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
