// title: An async function that returns a value is settled when it returns
// rules: await-jobs
// node: 10-
// always: output "job 1", "settled", "job 2"

countJobs(2);
(async () => 1)().then(() => console.log('settled'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
