// title: A batch of 1100 immediates runs in one check phase
// rules: immediate-fifo
// needs: setTimeout, setImmediate
// node: 10-
// always: output "last immediate", "timeout"

// Large enough to pass a limit of 1000 or 1024 callbacks for each phase.
setImmediate(() => {
  setTimeout(() => console.log('timeout'), 1);
  spin(3);
});
for (let i = 0; i < 1098; i++) setImmediate(() => {});
setImmediate(() => console.log('last immediate'));

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
