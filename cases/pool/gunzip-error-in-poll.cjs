// title: gunzip reports bad input only after a trip
// rules: pool-trips
// needs: zlib, setImmediate
// always: output "second immediate", "Z_DATA_ERROR"

const { gunzip } = require('node:zlib');

setImmediate(() => {
  gunzip('plain text', (error) => console.log(error.code));
  hold(5);
});
setImmediate(() => console.log('second immediate'));

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
