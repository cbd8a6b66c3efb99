import 'sys';
process.on('warning', (w) => console.log(w.code));
