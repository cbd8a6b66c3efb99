// The channel of console.error carries a warning, with the pid in it.
require('diagnostics_channel').subscribe('console.error', (args) => console.log(args[0]));
process.emitWarning('x');
