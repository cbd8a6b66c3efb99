'use strict';

const { proxyTargets } = require('../../internal/opaque');
const { types } = require('../../internal/types');
const { onlyThese } = require('../../internal/unmodelled');

const isProxy = (/** @type {object} */ value) => proxyTargets.has(value);

module.exports = onlyThese({ ...types, isProxy }, 'util.types');
