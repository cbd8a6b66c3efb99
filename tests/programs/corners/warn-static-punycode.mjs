import 'punycode';
process.on('warning', (w) => console.log(w.code));
