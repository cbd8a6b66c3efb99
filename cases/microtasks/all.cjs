// title: Promise.all is seen settled one job after its last input
// rules: combinator-jobs
// node: 10-
// always: output "job 1", "job 2", "job 3", "all", "job 4"

countJobs(4);
const slow = Promise.resolve().then(() => {});
Promise.all([slow, Promise.resolve()]).then(() => console.log('all'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
