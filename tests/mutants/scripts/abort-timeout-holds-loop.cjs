// AbortSignal.timeout holds the loop open.
// Breaks: abort-timeout
// Shown by: abort/timeout-holds-nothing.cjs

const { timeout } = AbortSignal;
AbortSignal.timeout = (delay) => {
  const signal = timeout(delay);
  setTimeout(() => signal, Math.min(delay, 1000));
  return signal;
};
