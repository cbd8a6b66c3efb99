// server.close() reports from the check phase.
// Breaks: server-close-tick
// Shown by: close/http-server-is-a-tick.cjs

const { prototype } = require('net').Server;

const report = prototype._emitCloseIfDrained;
prototype._emitCloseIfDrained = function () {
  if (!this._handle && !this._connections) setImmediate(() => report.call(this));
};
