// title: A promise that never settles does not hold the loop open
// rules: loop-alive
// needs: process.on
// node: 12-
// always: output "waiting", "exit"

process.on('exit', () => console.log('exit'));
(async () => {
  console.log('waiting');
  await new Promise(() => {});
  console.log('resumed');
})();
