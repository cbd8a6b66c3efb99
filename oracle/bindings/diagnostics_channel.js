'use strict';
// Node's C++ publishes only on channels of parts that are not modelled.

module.exports = {
  getOrCreateChannelIndex() {},
  linkNativeChannel() {},
  notifyChannelActive() {},
  notifyChannelInactive() {},
};
