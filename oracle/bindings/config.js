'use strict';

module.exports = { hasInspector: false };
