// title: From Node 24, the first negative delay and the first NaN each queue a warning
// rules: timer-delay-warning
// needs: setTimeout, process.nextTick, process.on
// node: 12-
// always: output "tick 1", "tick 2" on node -22
// always: output "tick 1", "TimeoutNegativeWarning", "TimeoutNaNWarning", "tick 2" on node 24-

process.on('warning', (warning) => console.log(warning.name));
process.nextTick(() => console.log('tick 1'));
for (const delay of [-1, -2, NaN, NaN]) clearTimeout(setTimeout(() => {}, delay));
process.nextTick(() => console.log('tick 2'));
