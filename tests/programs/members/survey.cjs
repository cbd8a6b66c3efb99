// Prints whether each member exists, by `in` and by reading it. It must parse on Node 10.
module.exports = function survey(owner, target, names) {
  for (const name of names.split(/\s+/)) {
    const [found, defined] = [name in target, target[name] !== undefined];
    console.log(`${owner}.${name}`, found === defined ? found : 'inconsistent');
  }
};
