// Leaving a for await loop does not wait for a generator to finish.
// Breaks: for-await-closes
// Shown by: iteration/break-awaits-cleanup.cjs

const prototype = Object.getPrototypeOf(async function* () {}).prototype;
const finish = prototype.return;
prototype.return = function (value) {
  finish.call(this, value).catch(() => {});
  return Promise.resolve({ value, done: true });
};
