const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
let next = 0, sum = 0;
Promise.all(Array.from({ length: 4 }, async () => {
  while (next < 20) {
    const i = next++;
    await sleep(1 + i % 5);
    sum += i;
  }
})).then(() => console.log('sum', sum));
