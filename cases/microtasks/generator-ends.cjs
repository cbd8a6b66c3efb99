// title: An async generator awaits a returned value, but not the end of its body
// rules: async-generator-jobs
// node: 12-
// always: output "job 1", "fell off the end", "job 2", "returned", "job 3"

async function* returns() {
  return 1;
}
async function* ends() {}
countJobs(3);
returns().next().then(() => console.log('returned'));
ends().next().then(() => console.log('fell off the end'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
