const delay = (n) => 1 + ((n * n * 37 + n * 11) % 29);
const order = [];
for (let n = 0; n < 30; n++) setTimeout(() => order.push(n), delay(n));
process.on('exit', () => console.log(order.join()));
