// title: An async function that returns a fulfilled promise is seen settled in the third job
// rules: resolve-with-thenable
// node: 10-
// always: output "job 1", "job 2", "job 3", "settled", "job 4"

countJobs(4);
(async () => Promise.resolve())().then(() => console.log('settled'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
