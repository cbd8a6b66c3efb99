// Promise.resolve calls a thenable's then method itself.
// Breaks: resolve-with-thenable
// Shown by: microtasks/thenable-called-in-a-job.cjs

const { resolve } = Promise;
Promise.resolve = function (value) {
  if (value instanceof Promise || typeof value?.then !== 'function') {
    return resolve.call(this, value);
  }
  return new this((fulfil, reject) => value.then(fulfil, reject));
};
