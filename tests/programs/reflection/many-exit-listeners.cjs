// The warning of too many listeners names process.
process.on('warning', ({ message }) => console.log(message));
for (let i = 0; i < 11; i++) process.on('exit', () => {});
