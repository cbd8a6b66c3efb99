// title: Intervals and timeouts of one delay share a list
// rules: timer-same-delay-fifo
// needs: setTimeout, setInterval
// node: 10-
// always: output "before", "interval", "after"

setTimeout(() => console.log('before'), 2);
const interval = setInterval(() => {
  console.log('interval');
  clearInterval(interval);
}, 2);
setTimeout(() => console.log('after'), 2);
