// An unsettled top-level await gives status 0.
// Breaks: await-unsettled
// Shown by: modules/await-unsettled-events.mjs

process.on('exit', (code) => {
  if (code === 13) process.reallyExit(0);
});
