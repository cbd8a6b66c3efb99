// refresh() does not revive a timer that has fired.
// Breaks: timer-refresh
// Shown by: timers/refresh-revives.cjs

const prototype = Object.getPrototypeOf(setTimeout(() => {}).close());
const { refresh } = prototype;
prototype.refresh = function () {
  return this._destroyed ? this : refresh.call(this);
};
