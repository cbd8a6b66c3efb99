// title: An executor runs at once, and a reaction only after the script
// rules: job-fifo
// node: 10-
// always: output "executor", "end", "reaction"

new Promise((resolve) => {
  console.log('executor');
  resolve();
}).then(() => console.log('reaction'));
console.log('end');
