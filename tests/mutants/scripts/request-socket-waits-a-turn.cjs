// A request gets its socket from the check phase.
// Breaks: http-client-order
// Shown by: http/socket-is-a-tick.cjs

const { prototype } = require('http').ClientRequest;

const { onSocket } = prototype;
prototype.onSocket = function (...args) {
  setImmediate(() => onSocket.apply(this, args));
};
