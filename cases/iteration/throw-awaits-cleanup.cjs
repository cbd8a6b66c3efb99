// title: An error from the loop body waits for the cleanup of an async generator
// rules: for-await-closes
// node: 12-
// always: output "cleaned up", "item"
async function* numbers() {
  try {
    yield 'item';
  } finally {
    await null;
    console.log('cleaned up');
  }
}

(async () => {
  for await (const item of numbers()) throw new Error(item);
})().catch((error) => console.log(error.message));
