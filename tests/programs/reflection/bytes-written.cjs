// bytesWritten counts what the console wrote.
console.log('hello');
console.log(process.stdout.bytesWritten);
