// title: With no unhandledRejection listener, rejections go to the uncaughtException listener
// rules: rejection-default, rejection-after-drain
// needs: setImmediate, process.nextTick, process.on
// node: 16-
// always: output "unhandledRejection a", "unhandledRejection b", "tick", "tick", "immediate"

process.on('uncaughtException', (error, origin) => {
  console.log(`${origin} ${error.message}`);
  process.nextTick(() => console.log('tick'));
});
Promise.reject(new Error('a'));
Promise.reject(new Error('b'));
setImmediate(() => console.log('immediate'));
