// title: Each overflowing delay queues a warning as a tick
// rules: timer-delay-warning
// needs: setTimeout, process.nextTick, process.on
// node: 12-
// always: output "tick 1", "TimeoutOverflowWarning", "TimeoutOverflowWarning", "tick 2"

process.on('warning', (warning) => console.log(warning.name));
process.nextTick(() => console.log('tick 1'));
clearTimeout(setTimeout(() => {}, 2 ** 31));
clearTimeout(setTimeout(() => {}, 2 ** 31));
process.nextTick(() => console.log('tick 2'));
