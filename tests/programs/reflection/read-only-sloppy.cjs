// In sloppy code, a write to a read-only member of process is ignored.
process.platform = 'win32';
process.pid = 1;
console.log(process.platform, process.pid === 1);
