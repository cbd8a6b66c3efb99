// title: Poll does not sleep while an immediate is queued
// rules: poll-sleeps-when-idle
// needs: setTimeout, setImmediate
// node: 10-
// always: "immediate 1" before "immediate 2"
// always: calmly output "immediate 1", "immediate 2", "timeout"

setTimeout(() => console.log('timeout'), 100);
setImmediate(() => {
  console.log('immediate 1');
  setImmediate(() => console.log('immediate 2'));
});
