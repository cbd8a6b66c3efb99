// title: A file-system error comes from poll, so an immediate set there beats a due timer
// rules: fs-errors-in-poll, check-follows-poll
// needs: fs, setImmediate, setTimeout
// always: output "script", "ENOENT", "immediate", "timer"

require('node:fs').readFile('missing', (error) => {
  console.log(error.code);
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
  hold(5);
});
console.log('script');

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
