// title: A rejection takes one job for each link of the chain that does not handle it
// rules: reaction-order
// node: 10-
// always: output "job 1", "job 2", "job 3", "caught", "job 4"

countJobs(4);
Promise.reject(new Error('rejected'))
  .then(() => console.log('skipped'))
  .then(() => console.log('skipped'))
  .catch(() => console.log('caught'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
