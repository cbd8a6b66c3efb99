// title: The fraction of a delay is cut off
// rules: timer-delay-coercion, timer-same-delay-fifo
// needs: setTimeout
// node: 12-
// always: output "1", "1.9", "1.5", "1.1", "1"

for (const delay of [1, 1.9, 1.5, 1.1, 1]) setTimeout(() => console.log(String(delay)), delay);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
