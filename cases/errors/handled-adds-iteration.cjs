// title: A handled exception forces an iteration that would not otherwise happen
// rules: throw-adds-iteration
// needs: setImmediate, process.on
// node: 12-
// always: output "caught", "unreferenced immediate"

process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => console.log('unreferenced immediate')).unref();
throw new Error('handled');
