// A request gets its socket from the check phase.
// Breaks: http-client-order

const { prototype } = require('http').ClientRequest;

const { onSocket } = prototype;
prototype.onSocket = function (...args) {
  setImmediate(() => onSocket.apply(this, args));
};
