// Promise.all awaits its inputs one after the other.
// Breaks: combinator-jobs
// Shown by: microtasks/all.cjs

Promise.all = async (inputs) => {
  const values = [];
  for (const input of inputs) values.push(await input);
  return values;
};
