// title: Up to Node 26.13, a module's first promise jobs run before its exception ends the process
// rules: esm-entry-throw, throw-fatal
// always: output "start", "throwing", "job 1", "job 2" on node -26.13
// always: output "start", "throwing" on node 26.14-
// exit: 1

console.log('start');
countJobs(2);
console.log('throwing');
throw new Error('fatal');

function countJobs(total, n = 1) {
  if (n > total) return;
  Promise.resolve().then(() => {
    console.log(`job ${n}`);
    countJobs(total, n + 1);
  });
}
