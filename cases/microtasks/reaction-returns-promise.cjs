// title: A reaction that returns a fulfilled promise delays the next link to the fourth job
// rules: resolve-with-thenable
// node: 10-
// always: output "job 1", "job 2", "job 3", "job 4", "next link", "job 5"

countJobs(5);
Promise.resolve()
  .then(() => Promise.resolve())
  .then(() => console.log('next link'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
