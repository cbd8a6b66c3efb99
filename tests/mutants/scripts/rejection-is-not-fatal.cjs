// A rejection with no listener is ignored, as up to Node 14.
// Breaks: rejection-default

process.on('unhandledRejection', () => {});
