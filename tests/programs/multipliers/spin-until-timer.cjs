let turns = 0;
let done = false;
setTimeout(() => (done = true), 10);
(function spin() {
  turns++;
  if (done) console.log(turns);
  else setImmediate(spin);
})();
