'use strict';
// The process object, once a program needs it. This adds what depends on how Node was started.

const host = require('./host');
const { life } = require('./lifecycle');
const process = require('./process-object');
const setup = require('./setup');
const { unmodelled } = require('./unmodelled');

life.process = process;

/** @param {unknown} name */
const isSignal = (name) => typeof name === 'string' && name.startsWith('SIG');

// Node has a listener of its own for each of these.
if (setup.printsWarnings && host.variable('NODE_NO_WARNINGS') !== '1')
  process.addListener('warning', () => {});
process.addListener('newListener', (/** @type {any} */ name) => {
  if (name === 'multipleResolves') unmodelled('the multipleResolves event');
  if (name === 'warning') setup.reach('warning-listener');
  if (isSignal(name)) require('./signals').listenerAdded(name);
});
process.addListener('removeListener', (/** @type {any} */ name) => {
  if (isSignal(name)) require('./signals').listenerRemoved(name);
});

module.exports = process;
