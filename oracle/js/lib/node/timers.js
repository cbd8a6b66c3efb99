'use strict';

const { lazy } = require('../internal/members');
const timers = require('../internal/timers');
const { onlyThese } = require('../internal/unmodelled');

const { setTimeout, clearTimeout, setInterval, clearInterval, setImmediate, clearImmediate } =
  timers;
const api = { setTimeout, clearTimeout, setInterval, clearInterval, setImmediate, clearImmediate };
lazy(api, 'promises', () => require('./timers/promises'));

module.exports = onlyThese(api, 'timers');
