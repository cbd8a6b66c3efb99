// title: A stat started beside a rename may see either name
// rules: fs-jobs-race
// needs: fs
// always: prints "script"
// sometimes: output "script", "found"
// sometimes: output "script", "ENOENT"

const fs = require('node:fs');

fs.writeFileSync('old', '');
fs.rename('old', 'new', () => {});
fs.stat('new', (error) => console.log(error ? error.code : 'found'));
console.log('script');
