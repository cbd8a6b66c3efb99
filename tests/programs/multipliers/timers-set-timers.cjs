const delay = (n) => 1 + ((n * n * 37 + n * 11) % 47);
for (let n = 0; n < 25; n++) {
  setTimeout(() => {
    console.log('parent', n);
    setTimeout(() => console.log('child', n), delay(n + 25));
  }, delay(n));
}
