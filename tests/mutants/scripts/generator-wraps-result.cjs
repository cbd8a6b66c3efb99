// An async generator's next() is wrapped in one more promise.
// Breaks: async-generator-jobs
// Shown by: iteration/plain-loop-closes-at-once.cjs

const prototype = Object.getPrototypeOf(async function* () {}).prototype;
const { next } = prototype;
prototype.next = async function (value) {
  return await next.call(this, value);
};
