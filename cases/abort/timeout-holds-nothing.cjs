// title: A timeout signal does not hold the loop open
// rules: abort-timeout
// needs: AbortSignal
// always: output "end"
AbortSignal.timeout(1).onabort = () => console.log('aborted');
console.log('end');
