// title: A timer that falls due while another runs waits for the next iteration
// rules: timer-pass-fixed-now
// needs: setTimeout, setImmediate, Atomics
// node: 12-
// always: "slow" before "fell due"
// always: calmly output "slow", "immediate", "fell due"

setTimeout(() => {
  console.log('slow');
  setImmediate(() => console.log('immediate'));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 103);
}, 1);
setTimeout(() => console.log('fell due'), 101);
