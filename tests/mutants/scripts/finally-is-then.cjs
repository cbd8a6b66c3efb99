// finally does not wait for its callback's result.
// Breaks: finally-jobs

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
