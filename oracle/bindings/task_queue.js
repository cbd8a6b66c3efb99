'use strict';

const { queueMicrotask } = require('../core/ticks');

module.exports = { enqueueMicrotask: queueMicrotask };
