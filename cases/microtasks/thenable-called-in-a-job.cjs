// title: A thenable's then method is called in a job, not by resolve
// rules: resolve-with-thenable
// node: 10-
// always: output "end", "job 1", "then called", "job 2", "settled", "job 3"

countJobs(3);
Promise.resolve({
  then(resolve) {
    console.log('then called');
    resolve();
  },
}).then(() => console.log('settled'));
console.log('end');

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
