'use strict';
// AssertionError. Node's generated messages hold diffs and source text, and change with nearly
// every release, so reading one is undecided unless it is of the simplest kind.

const { withUnknownMessage } = require('../members');

/**
 * @typedef {object} Failure
 * @property {unknown} [message] The program's own.
 * @property {string} [generated] What Node says without it, if the oracle knows.
 * @property {unknown} [actual]
 * @property {unknown} [expected]
 * @property {string} [operator]
 */

class AssertionError extends Error {
  /** @param {Failure} options */
  constructor(options) {
    require('../errors').validateObject(options, 'options');
    const { message, generated, actual, expected, operator } = options;
    const given = message !== undefined && message !== null;
    super(given ? String(message) : generated);
    const diffed = operator === 'strictEqual' || operator === 'deepStrictEqual';
    const known = given
      ? typeof message !== 'function' && !(diffed && require('../host').has('assert_appends_diff'))
      : generated !== undefined;
    if (!known) withUnknownMessage(this, `a failed assertion (${operator})`);
    Object.defineProperty(this, 'name', {
      value: 'AssertionError',
      writable: true,
      configurable: true,
    });
    Object.assign(this, {
      generatedMessage: !message,
      code: 'ERR_ASSERTION',
      actual,
      expected,
      operator,
    });
    require('../errors').hideUnless('errors_modern', this, given ? 'name' : 'name message');
  }

  toString() {
    return `${this.name} [ERR_ASSERTION]: ${this.message}`;
  }
}

/**
 * @param {Failure} failure
 * @returns {never}
 */
function raise(failure) {
  throw failure.message instanceof Error ? failure.message : new AssertionError(failure);
}

module.exports = { AssertionError, raise };
