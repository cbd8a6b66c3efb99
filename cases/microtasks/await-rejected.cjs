// title: Awaiting a rejected promise throws after one job
// rules: await-jobs
// node: 12-
// always: output "job 1", "caught", "job 2"

countJobs(2);
(async () => {
  try {
    await Promise.reject(new Error('rejected'));
  } catch {
    console.log('caught');
  }
})();

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
