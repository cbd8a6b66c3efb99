// title: An async function runs up to its first await before its caller goes on
// rules: await-jobs
// node: 10-
// always: output "before await", "caller", "after await"

(async () => {
  console.log('before await');
  await null;
  console.log('after await');
})();
console.log('caller');
