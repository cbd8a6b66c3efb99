// A missing file is reported by a tick.
// Breaks: fs-errors-in-poll
// Shown by: fs/error-in-poll.cjs

const fs = require('fs');

for (const name of ['access', 'open', 'readFile', 'stat']) {
  const call = fs[name];
  fs[name] = (path, ...rest) => {
    try {
      fs.accessSync(path);
    } catch (error) {
      const creates = name === 'open' && /[wa]/.test(rest.length > 1 ? rest[0] : '');
      if (!creates) return process.nextTick(rest.at(-1), error);
    }
    return call(path, ...rest);
  };
}
