// beforeExit is emitted only once.
// Breaks: before-exit

process.once('beforeExit', () => process.removeAllListeners('beforeExit'));
