// title: Two promise chains advance one step at a time, in turn
// rules: job-fifo
// node: 10-
// always: output "a 1", "b 1", "a 2", "b 2"

for (const name of ['a', 'b']) {
  Promise.resolve()
    .then(() => console.log(`${name} 1`))
    .then(() => console.log(`${name} 2`));
}
