// http makes an emitter as it loads.
const { prototype } = require('events');
const { on } = prototype;
let calls = 0;
prototype.on = function (...args) {
  calls++;
  return on.apply(this, args);
};
require('http');
console.log(calls);
