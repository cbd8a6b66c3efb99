// title: Awaiting a fulfilled promise resumes between the reactions attached before and after
// rules: await-jobs
// node: 12-
// always: output "before", "resumed", "after"

const fulfilled = Promise.resolve();
fulfilled.then(() => console.log('before'));
(async () => {
  await fulfilled;
  console.log('resumed');
})();
fulfilled.then(() => console.log('after'));
