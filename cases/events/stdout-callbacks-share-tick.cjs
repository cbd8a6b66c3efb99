// title: Writes to standard output with one callback share a tick
// rules: stdout-callback-tick
// needs: process.nextTick, process.stdout
// always: output "a", "b", "written", "written", "tick"
const written = () => console.log('written');
process.stdout.write('a\n', written);
process.nextTick(() => console.log('tick'));
process.stdout.write('b\n', written);
