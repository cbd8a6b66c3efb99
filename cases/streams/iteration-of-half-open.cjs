// title: A loop that reads a duplex to its end destroys it
// rules: stream-iteration
// needs: stream
// node: 18-24.16,25-26.1,26.10-
// always: output "end", "destroyed true"

const { Duplex } = require('stream');

const duplex = new Duplex({ read: () => duplex.push(null) });
duplex.on('end', () => console.log('end'));
(async () => {
  for await (const chunk of duplex) console.log(chunk);
  console.log(`destroyed ${duplex.destroyed}`);
})();
