// title: A for await loop over an array takes two jobs a step, the last step included
// rules: for-await-jobs
// node: 12-
// always: output "job 1", "job 2", "body", "job 3", "job 4", "after the loop", "job 5"

countJobs(5);
(async () => {
  for await (const line of [Promise.resolve('body')]) console.log(line);
  console.log('after the loop');
})();

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
