// Small: a task fails twice, and each attempt races with a time-out.
const { setTimeout: sleep } = require('timers/promises');
async function attempt(n) {
  const task = sleep(2).then(() => n < 3 ? Promise.reject('busy') : 'done');
  return Promise.race([task, sleep(50, 'timed out', { ref: false })]);
}
(async () => {
  for (let n = 1; n <= 3; n++) {
    console.log(n, await attempt(n).catch((reason) => reason));
    await sleep(2 ** n);
  }
})();
