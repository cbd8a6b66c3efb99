// title: break out of a loop over an array takes one promise job
// rules: for-await-closes, for-await-jobs
// node: 12-
// always: output "job 1", "item", "job 2", "after", "job 3"
(async () => {
  for await (const item of ['item']) {
    console.log(item);
    break;
  }
  console.log('after');
})();
Promise.resolve()
  .then(() => console.log('job 1'))
  .then(() => console.log('job 2'))
  .then(() => console.log('job 3'));
