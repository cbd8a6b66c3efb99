let turns = 0;
let done = false;
require('fs').readFile(__filename, () => (done = true));
(function spin() {
  turns++;
  if (done) console.log(turns);
  else setImmediate(spin);
})();
