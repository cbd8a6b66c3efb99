// title: The status is read after the microtasks of the exit listeners
// rules: exit-microtasks, exit-code
// needs: process.exitCode, process.on
// node: 12-
// always: output "exit 3", "promise"
// exit: 4

process.exitCode = 3;
process.on('exit', (code) => {
  console.log(`exit ${code}`);
  Promise.resolve().then(() => {
    console.log('promise');
    process.exitCode = 4;
  });
});
