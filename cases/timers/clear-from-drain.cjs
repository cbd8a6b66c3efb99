// title: The drain just before a timer can still clear it
// rules: timer-chosen-before-drain
// needs: setTimeout
// node: 12-
// always: output "a", "c"

setTimeout(() => {
  console.log('a');
  Promise.resolve().then(() => clearTimeout(b));
}, 1);
const b = setTimeout(() => console.log('b'), 1);
setTimeout(() => console.log('c'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
