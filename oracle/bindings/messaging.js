'use strict';

const { perContext } = require('../engine/library');
const { lazy } = require('../engine/members');

module.exports = {
  DOMException: perContext.DOMException,
  QuotaExceededError: perContext.QuotaExceededError,
  exposeLazyDOMExceptionProperty: () =>
    lazy(globalThis, 'DOMException', () => perContext.DOMException, false),
};
