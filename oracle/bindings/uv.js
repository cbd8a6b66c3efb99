'use strict';
// The names and messages of libuv's errors.

const { errors } = require('../engine/library').facts;

const byNumber = new Map(errors);

/** @type {(number: number, part: number) => string} */
const describe = (number, part) => byNumber.get(number)?.[part] ?? `Unknown system error ${number}`;

/** @type {Record<string, (number: number) => unknown>} */
module.exports = {
  errname: (number) => describe(number, 0),
  getErrorMap: () => new Map(errors),
  getErrorMessage: (number) => describe(number, 1),
};
