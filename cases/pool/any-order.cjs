// title: Two jobs finish in either order, after the script
// rules: pool-any-order
// needs: fs
// always: "script" before "a"
// always: "script" before "b"
// sometimes: output "script", "a", "b"
// sometimes: output "script", "b", "a"

const fs = require('node:fs');

fs.stat(__filename, () => console.log('a'));
fs.stat(__filename, () => console.log('b'));
hold(5);
console.log('script');

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
