'use strict';
// No category is ever enabled.

module.exports = {
  getCategoryEnabledBuffer: () => [0],
  hasAgent: () => false,
  isTraceCategoryEnabled: () => false,
  trace() {},
};
