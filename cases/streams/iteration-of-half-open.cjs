// title: A loop that reads a duplex to its end destroys it, except in a few releases
// rules: stream-iteration
// needs: stream
// always: output "end", "destroyed true" on node -24.16
// always: output "end", "destroyed false" on node 26.5

const { Duplex } = require('stream');

const duplex = new Duplex({ read: () => duplex.push(null) });
duplex.on('end', () => console.log('end'));
(async () => {
  for await (const chunk of duplex) console.log(chunk);
  console.log(`destroyed ${duplex.destroyed}`);
})();
