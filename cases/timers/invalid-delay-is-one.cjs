// title: A negative delay, or one that is not a number, is a delay of 1
// rules: timer-delay-coercion, timer-same-delay-fifo
// needs: setTimeout
// node: 10-
// always: output "1", "-5", "NaN", "soon", "null", "1"

for (const delay of [1, -5, NaN, 'soon', null, 1]) {
  setTimeout(() => console.log(String(delay)), delay);
}
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
