// AbortSignal.timeout waits for nine tenths of its delay.
// Breaks: timer-not-early
// Shown by: delays/abort-timeout.cjs

const { timeout } = AbortSignal;
AbortSignal.timeout = (delay) => timeout(delay >= 20 ? Math.floor(0.9 * delay) : delay);
