// title: A promise that a timer resolves resumes its waiter before the next timer
// rules: drain-between-timers
// needs: setTimeout
// node: 12-
// always: output "resumed", "timeout"

// The first timer prints nothing, so no tick of the console's can bring the drain about.
new Promise((resolve) => setTimeout(resolve, 1)).then(() => console.log('resumed'));
setTimeout(() => console.log('timeout'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
