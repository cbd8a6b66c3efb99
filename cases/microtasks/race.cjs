// title: Promise.race is seen settled one job after its first input
// rules: combinator-jobs
// node: 10-
// always: output "job 1", "job 2", "fast", "job 3"

countJobs(3);
const slow = Promise.resolve().then(() => 'slow');
Promise.race([slow, Promise.resolve('fast')]).then((winner) => console.log(winner));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
