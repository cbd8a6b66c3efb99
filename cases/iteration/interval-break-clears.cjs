// title: Leaving a loop over a promised interval clears it
// rules: interval-iterator, for-await-closes
// needs: timers/promises
// always: output "tick", "tick", "after"
const { setInterval } = require('timers/promises');

(async () => {
  let ticks = 0;
  for await (const tick of setInterval(1, 'tick')) {
    console.log(tick);
    if (++ticks === 2) break;
  }
  console.log('after');
})();
