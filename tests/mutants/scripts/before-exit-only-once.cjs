// beforeExit is emitted only once.
// Breaks: before-exit
// Shown by: errors/handled-in-before-exit.cjs

process.once('beforeExit', () => process.removeAllListeners('beforeExit'));
