// finally does not wait for its callback's result.
// Breaks: finally-jobs
// Shown by: microtasks/finally.cjs

Promise.prototype.finally = function (callback) {
  return this.then(
    (value) => {
      callback();
      return value;
    },
    (reason) => {
      callback();
      throw reason;
    },
  );
};
