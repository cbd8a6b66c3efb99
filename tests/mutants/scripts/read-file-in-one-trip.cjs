// readFile takes one trip to the pool, as it does only from Node 26.8.
// Breaks: pool-trips
// Shown by: fs/read-file-trips.cjs

const fs = require('fs');

const { readFile } = fs;
fs.readFile = (path, ...rest) => {
  if (rest[0]?.signal) return readFile(path, ...rest);
  const callback = rest.pop();
  fs.stat(path, (error) => {
    if (error) callback(error);
    else callback(null, fs.readFileSync(path, ...rest));
  });
};
