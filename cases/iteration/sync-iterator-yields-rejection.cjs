// title: A sync iterator that yields a rejection is closed from Node 24
// rules: for-await-sync-rejection
// node: 12-
// always: output "failed" on node -22
// always: output "closed", "failed" on node 24-
function* promises() {
  try {
    yield Promise.reject(new Error('failed'));
  } finally {
    console.log('closed');
  }
}

(async () => {
  for await (const item of promises()) console.log(item);
})().catch((error) => console.log(error.message));
