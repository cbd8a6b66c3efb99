// Releases differ on whether process.ppid can be set.
process.ppid = 1;
console.log(process.ppid === 1);
