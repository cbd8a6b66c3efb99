// Leaving a for await loop does not wait for a generator to finish.
// Breaks: for-await-closes

const prototype = Object.getPrototypeOf(async function* () {}).prototype;
const finish = prototype.return;
prototype.return = function (value) {
  finish.call(this, value).catch(() => {});
  return Promise.resolve({ value, done: true });
};
