// title: Rejections are reported in order, with no drain between them
// rules: rejection-after-drain
// needs: process.nextTick, process.on
// node: 12-
// always: output "unhandled a", "unhandled b", "tick a", "tick b", "promise a", "promise b"

process.on('unhandledRejection', (reason) => {
  console.log(`unhandled ${reason}`);
  Promise.resolve().then(() => console.log(`promise ${reason}`));
  process.nextTick(() => console.log(`tick ${reason}`));
});
Promise.reject('a');
Promise.reject('b');
