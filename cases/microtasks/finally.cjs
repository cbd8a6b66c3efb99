// title: The link after a finally runs in the fourth job
// rules: finally-jobs
// node: 10-
// always: output "job 1", "finally", "job 2", "job 3", "job 4", "next link", "job 5"

countJobs(5);
Promise.resolve()
  .finally(() => console.log('finally'))
  .then(() => console.log('next link'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
