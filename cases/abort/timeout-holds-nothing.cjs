// title: A timeout signal does not hold the loop open
// rules: abort-timeout
// needs: AbortSignal
// always: output "end" on libuv -1.44
// always: output "end" on libuv 1.46-

// libuv 1.45.0 runs a due timer even in a dead loop: timers/unref-alone.cjs.
AbortSignal.timeout(1).onabort = () => console.log('aborted');
console.log('end');
