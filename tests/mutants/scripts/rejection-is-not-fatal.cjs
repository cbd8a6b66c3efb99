// A rejection with no listener is ignored, as up to Node 14.
// Breaks: rejection-default
// Shown by: errors/rejection-as-exception.cjs

process.on('unhandledRejection', () => {});
