// title: Promise.allSettled and Promise.any are seen settled in the second job
// rules: combinator-jobs
// node: 16-
// always: output "job 1", "job 2", "allSettled", "any", "job 3"

countJobs(3);
const inputs = [Promise.reject(new Error('rejected')), Promise.resolve()];
Promise.allSettled(inputs).then(() => console.log('allSettled'));
Promise.any(inputs).then(() => console.log('any'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
