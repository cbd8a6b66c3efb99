// title: Timeouts and intervals pass their extra arguments to the callback
// rules: timer-arguments
// needs: setTimeout, setInterval
// node: 10-
// always: output "timeout a b", "interval c d"

setTimeout((x, y) => {
  console.log(`timeout ${x} ${y}`);
  const interval = setInterval((z, w) => {
    console.log(`interval ${z} ${w}`);
    clearInterval(interval);
  }, 1, 'c', 'd');
}, 1, 'a', 'b');
