// A 'data' listener gets each pushed chunk at once.
// Breaks: stream-flow
// Shown by: streams/flow-starts-in-a-tick.cjs

const { prototype } = require('stream').Readable;

const { push } = prototype;
prototype.push = function (...args) {
  const wantsMore = push.apply(this, args);
  if (this.readableFlowing && this.readableLength > 0) this.read();
  return wantsMore;
};
