// title: An async generator that ends answers every waiting request
// rules: generator-drains-queue
// node: 12-
// always: output "1 false", "2 true", "3 true", "4 true", "5 true"
const generator = (async function* () {
  yield;
})();

for (const request of [1, 2, 3, 4, 5]) {
  generator.next().then(({ done }) => console.log(`${request} ${done}`));
}
