// A cheap job does not wait for a thread.
// Breaks: pool-size
// Shown by: pool/fifth-job-waits.cjs

const crypto = require('node:crypto');
const { randomBytes } = crypto;
crypto.randomBytes = (size, callback) =>
  callback ? process.nextTick(callback, null, randomBytes(size)) : randomBytes(size);
