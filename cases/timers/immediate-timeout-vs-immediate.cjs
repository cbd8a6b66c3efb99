// title: From an immediate, a zero timeout and an immediate run in either order
// rules: timer-races-immediate
// needs: setTimeout, setImmediate
// node: 10-
// always: "outer" before "timeout"
// always: "outer" before "immediate"
// sometimes: calmly "timeout" before "immediate"
// sometimes: calmly "immediate" before "timeout"

setImmediate(() => {
  console.log('outer');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
