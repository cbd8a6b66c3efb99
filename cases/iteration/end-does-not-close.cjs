// title: A for await loop that reaches the end does not call return
// rules: for-await-closes
// node: 12-
// always: output "item", "after"
let calls = 0;
const iterator = {
  [Symbol.asyncIterator]: () => iterator,
  next: async () => ({ value: 'item', done: calls++ > 0 }),
  return: async () => console.log('closed'),
};

(async () => {
  for await (const item of iterator) console.log(item);
  console.log('after');
})();
