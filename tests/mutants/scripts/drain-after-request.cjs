// Ticks run as soon as a server's request handler returns.
// Breaks: http-no-drain-after-request
// Shown by: http/drain-after-body.cjs

const { prototype } = require('http').Server;

const { emit } = prototype;
prototype.emit = function (event, ...args) {
  const heard = emit.call(this, event, ...args);
  if (event === 'request') process._tickCallback();
  return heard;
};
