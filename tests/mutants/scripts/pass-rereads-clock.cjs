// A timer that falls due during the callback that set it runs in the same pass.
// Breaks: timer-pass-fixed-now
// Shown by: timers/clock-read-does-not-extend-pass.cjs

const { setTimeout } = globalThis;
let children = [];
globalThis.setTimeout = (callback, delay, ...args) => {
  const run = () => {
    const own = (children = []);
    callback(...args);
    for (const child of own) {
      if (child.timer._destroyed || performance.now() < child.deadline) continue;
      clearTimeout(child.timer);
      process.nextTick(child.run);
    }
  };
  const timer = setTimeout(run, delay);
  children.push({ timer, run, deadline: performance.now() + timer._idleTimeout });
  return timer;
};
