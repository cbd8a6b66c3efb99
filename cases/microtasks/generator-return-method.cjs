// title: An async generator's return method awaits its argument
// rules: async-generator-jobs
// node: 12-
// always: output "job 1", "job 2", "returned", "job 3"

async function* unstarted() {}
countJobs(3);
unstarted().return(Promise.resolve()).then(() => console.log('returned'));

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
