// A message is posted from the check phase.
// Breaks: port-delivery
// Shown by: phases/timers-poll-check.cjs

const { prototype } = MessagePort;
const { postMessage, close } = prototype;
prototype.postMessage = function (message) {
  setImmediate((copy) => postMessage.call(this, copy), structuredClone(message));
};
prototype.close = function (...args) {
  setImmediate(() => close.apply(this, args));
};
