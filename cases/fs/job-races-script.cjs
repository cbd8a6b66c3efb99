// title: A job may act before or after a synchronous call that follows it, but reports later
// rules: fs-jobs-race
// needs: fs
// always: "script" before "removed"
// sometimes: output "still there", "script", "removed"
// sometimes: output "gone", "script", "removed"

const fs = require('node:fs');

fs.writeFileSync('file', '');
fs.unlink('file', () => console.log('removed'));
console.log(fs.existsSync('file') ? 'still there' : 'gone');
console.log('script');
