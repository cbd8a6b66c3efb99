let turns = 0;
const first = setInterval(() => {
  console.log('first', first._repeat, first._idleTimeout, typeof first._onTimeout);
  first._idleTimeout = -1;
  first.refresh();
  setImmediate(second);
}, 2);

function second() {
  console.log(first._destroyed);
  const timer = setInterval(() => console.log('replaced before it ran'), 1);
  timer._onTimeout = () => {
    console.log('second', ++turns);
    if (turns === 2) timer._onTimeout = null;
  };
  process.on('exit', () => console.log(timer._destroyed, timer.unref.call({})));
}
