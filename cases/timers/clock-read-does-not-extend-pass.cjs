// title: A later setTimeout moves the loop's clock, but not the time that the running pass uses
// rules: timer-pass-fixed-now
// needs: setTimeout, setImmediate
// node: 12-
// always: output "immediate", "overdue", "later"

setTimeout(() => {
  setTimeout(() => console.log('overdue'), 2);
  setImmediate(() => console.log('immediate'));
  spin(4);
  setTimeout(() => console.log('later'), 3);
}, 1);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
