// Every timeout and interval of 20 ms or more fires in half the time.
// Breaks: timer-not-early
// Shown by: delays/timeouts-in-a-row.cjs

for (const name of ['setTimeout', 'setInterval']) {
  const set = globalThis[name];
  globalThis[name] = (callback, delay, ...args) =>
    set(callback, delay >= 20 && delay < 2 ** 31 ? delay / 2 : delay, ...args);
}
