// A replaced console.error receives a warning, with the pid in it.
console.error = console.log;
process.emitWarning('x', 'DeprecationWarning');
