// title: A program that uses every queue has two orders, of which tutorials show one
// rules: tick-waits-for-microtasks, timer-races-immediate, immediate-fifo
// needs: setTimeout, setImmediate, process.nextTick
// node: 10-
// always: "start" before "end" before "N" before "P1" before "P2" before "PT" before "T" before "T1"
// always: "PT" before "I" before "NI"
// sometimes: calmly output "start", "end", "N", "P1", "P2", "PT", "T", "T1", "I", "NI"
// sometimes: calmly output "start", "end", "N", "P1", "P2", "PT", "I", "NI", "T", "T1"
// never: "I" before "T" before "NI"

console.log('start');
setTimeout(() => {
  console.log('T');
  Promise.resolve().then(() => console.log('T1'));
}, 0);
setImmediate(() => console.log('I'));
Promise.resolve()
  .then(() => {
    console.log('P1');
    process.nextTick(() => console.log('PT'));
  })
  .then(() => console.log('P2'));
process.nextTick(() => {
  console.log('N');
  setImmediate(() => console.log('NI'));
});
console.log('end');
