// title: pbkdf2 and scrypt call back from poll
// rules: pool-reports-in-poll, poll-runs-io, check-follows-poll
// needs: crypto, setImmediate, setTimeout
// always: output "pbkdf2", "immediate", "timer", "scrypt", "immediate", "timer"

const { pbkdf2, scrypt } = require('node:crypto');

function report(name, next) {
  console.log(name);
  setTimeout(() => {
    console.log('timer');
    next();
  }, 1);
  setImmediate(() => console.log('immediate'));
  hold(5);
}

pbkdf2('secret', 'salt', 1, 8, 'sha256', () => {
  report('pbkdf2', () => scrypt('secret', 'salt', 8, { N: 2 }, () => report('scrypt', () => {})));
});

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
