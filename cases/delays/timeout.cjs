// title: A timeout waits for the whole of a long delay
// rules: timer-not-early
// needs: setTimeout
// node: 10-
// always: output "set", "fired"

// The cases in this folder are judged by how long their runs take. A tenth of each wait is far more
// than a runtime needs to start, even on a busy machine.
setTimeout(() => console.log('fired'), 6000);
console.log('set');
