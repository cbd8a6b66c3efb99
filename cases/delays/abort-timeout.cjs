// title: AbortSignal.timeout waits for the whole of a long delay
// rules: timer-not-early, timer-clear
// needs: AbortSignal, setInterval
// always: output "set", "aborted"

// The signal's own timer need not hold the loop.
const holder = setInterval(() => {}, 60000);
const signal = AbortSignal.timeout(5000);
signal.addEventListener('abort', () => {
  console.log(signal.aborted ? 'aborted' : 'not aborted');
  clearInterval(holder);
});
console.log('set');
