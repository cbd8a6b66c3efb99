// title: The alarm of a cleared timer still ends poll's sleep
// rules: timer-alarm, poll-sleeps-when-idle
// needs: setTimeout, setImmediate
// node: 12-
// never: "next iteration" before "woken"
// sometimes: calmly output "woken", "next iteration", "timeout"

// An unreferenced immediate shows when poll returns, without making it return.
setImmediate(() => {
  setTimeout(() => console.log('timeout'), 30);
  clearTimeout(setTimeout(() => {}, 2));
  setImmediate(() => {
    console.log('woken');
    setImmediate(() => console.log('next iteration'));
  }).unref();
});
