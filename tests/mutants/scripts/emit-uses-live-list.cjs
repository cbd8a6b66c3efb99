// A listener that is removed during an emit is skipped.
// Breaks: emit-uses-snapshot
// Shown by: events/changes-during-emit.cjs

const { prototype } = require('events');

const { emit } = prototype;
prototype.emit = function (event, ...args) {
  if (this.listenerCount(event) < 2) return emit.call(this, event, ...args);
  for (const listener of this.rawListeners(event)) {
    if (this.rawListeners(event).includes(listener)) listener.apply(this, args);
  }
  return true;
};
