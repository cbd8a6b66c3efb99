// title: An async function that returns an awaited promise is seen settled in the second job
// rules: await-jobs, await-jobs-older-editions
// node: 10-
// always: output "job 1", "job 2", "settled", "job 3", "job 4" on node 12-
// always: output "job 1", "job 2", "job 3", "job 4", "settled" on node 10

countJobs(4);
(async () => await Promise.resolve())().then(() => console.log('settled'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
