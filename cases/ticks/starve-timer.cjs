// title: Ticks that queue ticks keep an overdue timer waiting
// rules: tick-drains-fully
// needs: setTimeout, process.nextTick
// node: 10-
// always: output "tick", "nested tick", "timeout"

setTimeout(() => console.log('timeout'), 1);
process.nextTick(() => {
  console.log('tick');
  process.nextTick(() => console.log('nested tick'));
  spin(3);
});

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
