'use strict';

const { queueMicrotask } = require('../core/ticks');

module.exports = { enqueueMicrotask: (/** @type {() => void} */ job) => queueMicrotask(job) };
