// title: break waits for the cleanup of an async generator
// rules: for-await-closes
// node: 12-
// always: output "item", "cleaned up", "after"
async function* numbers() {
  try {
    yield 'item';
  } finally {
    await null;
    console.log('cleaned up');
  }
}

(async () => {
  for await (const item of numbers()) {
    console.log(item);
    break;
  }
  console.log('after');
})();
