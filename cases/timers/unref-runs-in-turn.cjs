// title: An unreferenced timer keeps its place while another holds the loop open
// rules: timer-unref, timer-same-delay-fifo
// needs: setTimeout
// node: 12-
// always: output "a", "unreferenced", "c"

setTimeout(() => console.log('a'), 2);
setTimeout(() => console.log('unreferenced'), 2).unref();
setTimeout(() => console.log('c'), 2);
