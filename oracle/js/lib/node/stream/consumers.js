'use strict';
// node:stream/consumers.

const { json, text } = require('../../internal/stream/consume');
const { onlyThese } = require('../../internal/unmodelled');

module.exports = onlyThese({ json, text }, 'stream/consumers');
