// title: Newer releases report a rejection even if the listener for an earlier one handled it
// rules: rejection-batch
// needs: process.on
// node: 12-
// always: output "unhandled a", "caught b" on node -20.12
// always: output "unhandled a", "unhandled b", "caught b" on node 20.17-20
// always: output "unhandled a", "unhandled b", "caught b" on node 22.3-

process.on('unhandledRejection', (reason) => {
  console.log(`unhandled ${reason}`);
  if (reason === 'a') b.catch(() => console.log('caught b'));
});
Promise.reject('a');
const b = Promise.reject('b');
