// title: Timeouts that set one another wait for the sum of their delays
// rules: timer-not-early
// needs: setTimeout
// node: 10-
// always: output "set", "fired 20 times"

let count = 0;
function next() {
  if (count++ < 20) setTimeout(next, 250);
  else console.log('fired 20 times');
}
next();
console.log('set');
