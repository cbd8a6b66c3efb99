// title: A promised interval waits for its whole delay before each value
// rules: timer-not-early, interval-repeats
// needs: timers/promises
// always: output "set", "first", "second"

async function main() {
  const ticks = require('node:timers/promises').setInterval(2500);
  await ticks.next();
  console.log('first');
  await ticks.next();
  console.log('second');
  await ticks.return();
}
main();
console.log('set');
