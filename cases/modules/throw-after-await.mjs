// title: An exception after a top-level await reaches the uncaughtException listener before any tick
// rules: esm-entry-throw
// needs: process.nextTick, process.on
// node: 14.8-
// always: output "caught unhandledRejection", "tick"

process.on('uncaughtException', (error, origin) => console.log(`caught ${origin}`));
process.on('unhandledRejection', () => console.log('unhandledRejection listener'));
await null;
process.nextTick(() => console.log('tick'));
throw new Error('handled');
