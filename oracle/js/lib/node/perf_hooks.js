'use strict';

const { performance } = require('../internal/clock');
const { onlyThese } = require('../internal/unmodelled');

module.exports = onlyThese({ performance }, 'perf_hooks');
