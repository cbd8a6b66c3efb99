// title: A call made from another's callback sees what that one did
// rules: fs-chained-calls
// needs: fs
// always: output "one two", "ENOENT"

const fs = require('node:fs');

fs.writeFile('file', 'one', () => {
  fs.appendFile('file', ' two', () => {
    fs.readFile('file', 'utf8', (error, text) => {
      console.log(text);
      fs.unlink('file', () => fs.stat('file', ({ code }) => console.log(code)));
    });
  });
});
