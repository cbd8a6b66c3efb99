// The promise of events.once settles with the event, a job early.
// Breaks: events-once-jobs
// Shown by: events/once-promise.cjs

const events = require('events');

events.once = (emitter, event) =>
  new Promise((resolve, reject) => {
    emitter.once(event, (...args) => resolve(args));
    if (event !== 'error') emitter.once('error', reject);
  });
