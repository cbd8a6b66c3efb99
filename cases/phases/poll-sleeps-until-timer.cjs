// title: With nothing else to do, poll sleeps until the next timer is due
// rules: poll-sleeps-when-idle
// needs: setTimeout, setImmediate
// node: 12-
// never: "next iteration" before "woken"
// sometimes: calmly output "main", "woken", "timeout", "next iteration"
// never: calmly "next iteration" before "timeout"

console.log('main');
// An unreferenced immediate shows when poll returns, without making it return.
setImmediate(() => {
  setTimeout(() => console.log('timeout'), 100);
  setImmediate(() => {
    console.log('woken');
    setImmediate(() => console.log('next iteration'));
  }).unref();
});
