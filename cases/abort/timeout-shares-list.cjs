// title: A timeout signal takes its turn among timers of the same delay
// rules: abort-timeout, timer-same-delay-fifo
// needs: AbortSignal, setTimeout
// always: output "before", "TimeoutError", "after"
setTimeout(() => console.log('before'), 5);
const signal = AbortSignal.timeout(5);
signal.onabort = () => console.log(signal.reason.name);
setTimeout(() => console.log('after'), 5);
