// title: Newer releases lose the remaining rejections when the listener throws
// rules: rejection-batch
// needs: setImmediate, process.on
// node: 12-
// always: output "unhandled a", "caught", "unhandled b", "immediate" on node -20.3
// always: output "unhandled a", "caught", "immediate" on node 20.20-20
// always: output "unhandled a", "caught", "immediate" on node 22.17-

process.on('uncaughtException', () => console.log('caught'));
process.on('unhandledRejection', (reason) => {
  console.log(`unhandled ${reason}`);
  if (reason === 'a') throw new Error('handled');
});
Promise.reject('a');
Promise.reject('b');
setImmediate(() => console.log('immediate'));
