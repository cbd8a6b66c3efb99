// title: Timers set with rising delays run in that order
// rules: timer-list-order
// needs: setTimeout
// node: 10-
// always: output "1 ms", "2 ms", "3 ms", "4 ms"

for (const delay of [1, 2, 3, 4]) setTimeout(() => console.log(`${delay} ms`), delay);
