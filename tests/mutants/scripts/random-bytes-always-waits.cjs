// randomBytes(0) calls back from a tick.
// Breaks: pool-shortcuts
// Shown by: pool/no-random-bytes-at-once.cjs

const crypto = require('crypto');

const { randomBytes } = crypto;
crypto.randomBytes = (size, callback) =>
  size === 0 && callback ? process.nextTick(randomBytes, 0, callback) : randomBytes(size, callback);
