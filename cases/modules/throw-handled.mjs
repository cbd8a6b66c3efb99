// title: An exception in a module reaches the uncaughtException listener before any tick
// rules: esm-entry-throw
// needs: process.nextTick, process.on
// node: 14-
// always: output "caught unhandledRejection", "tick" on node -26.13
// always: output "caught uncaughtException", "tick" on node 26.14-

process.on('uncaughtException', (error, origin) => console.log(`caught ${origin}`));
process.on('unhandledRejection', () => console.log('unhandledRejection listener'));
process.nextTick(() => console.log('tick'));
throw new Error('handled');
