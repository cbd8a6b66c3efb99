'use strict';

const exceptions = require('../internal/assert/exceptions');
const { AssertionError, raise } = require('../internal/assert/failure');
const { isDeepEqual, looselyEqual } = require('../internal/deep-equal');
const { invalidArgType, missingArgs } = require('../internal/errors');
const { requireSwitch } = require('../internal/members');
const { types } = require('../internal/types');
const { onlyThese, unmodelled } = require('../internal/unmodelled');

/** @param {unknown} value */
const show = (value) => require('../internal/inspect').inspect(value);

/** @param {unknown[]} extra What follows the message, which newer releases format into it. */
function refuseFormat(extra) {
  if (extra.length > 0) unmodelled('an assertion message with arguments');
}

/** @type {(operator: string, actual: unknown, expected: unknown) => string | undefined} */
function simpleMessage(operator, actual, expected) {
  if ([actual, expected].some((value) => Object(value) === value)) return undefined;
  const [left, right] = [show(actual), show(expected)];
  if (left.length + right.length > 12 || (left + right).includes('\\')) return undefined;
  if (operator === '==' || operator === '!=') return `${left} ${operator} ${right}`;
  if (operator !== 'strictEqual' || actual === expected) return undefined;
  return `Expected values to be strictly equal:\n\n${left} !== ${right}\n`;
}

/**
 * @param {string} operator
 * @param {(actual: any, expected: any) => boolean} holds
 * @returns {(...args: unknown[]) => void}
 */
const comparison =
  (operator, holds) =>
  (...args) => {
    if (args.length < 2) {
      requireSwitch('errors_modern', 'an assertion that lacks an argument');
      throw missingArgs('actual', 'expected');
    }
    const [actual, expected, message, ...extra] = args;
    if (holds(actual, expected)) return;
    refuseFormat(extra);
    raise({
      actual,
      expected,
      message,
      operator,
      generated: simpleMessage(operator, actual, expected),
    });
  };

/** @type {(operator: string, wanted: boolean) => (...args: unknown[]) => void} */
const matching = (operator, wanted) =>
  comparison(operator, (text, pattern) => {
    if (!types.isRegExp(pattern)) throw invalidArgType('regexp', 'RegExp', pattern);
    return typeof text === 'string' && pattern.test(text) === wanted;
  });

/** @type {(value: unknown, message?: unknown, ...extra: unknown[]) => void} */
function ok(value, message, ...extra) {
  if (value) return;
  refuseFormat(extra);
  raise({ actual: value, expected: true, message, operator: '==' });
}

/** @type {(message?: unknown, ...extra: unknown[]) => never} */
function fail(message, ...extra) {
  refuseFormat(extra);
  return raise({ message, generated: 'Failed', operator: 'fail' });
}

/** @param {any} value */
function ifError(value) {
  if (value === null || value === undefined) return;
  const worded = typeof value.message === 'string';
  const what = worded ? value.message || value.constructor.name : show(value);
  const message = `ifError got unwanted exception: ${what}`;
  raise({ actual: value, expected: null, operator: 'ifError', message });
}

const members = {
  AssertionError,
  ok,
  fail,
  ifError,
  equal: comparison('==', looselyEqual),
  notEqual: comparison('!=', (a, b) => !looselyEqual(a, b)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  deepEqual: comparison('deepEqual', (a, b) => isDeepEqual(a, b, false)),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !isDeepEqual(a, b, false)),
  deepStrictEqual: comparison('deepStrictEqual', (a, b) => isDeepEqual(a, b, true)),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b) => !isDeepEqual(a, b, true)),
  match: matching('match', true),
  doesNotMatch: matching('doesNotMatch', false),
  ...exceptions,
};

const strict = Object.assign(ok.bind(undefined), members, {
  equal: members.strictEqual,
  notEqual: members.notStrictEqual,
  deepEqual: members.deepStrictEqual,
  notDeepEqual: members.notDeepStrictEqual,
});

onlyThese(Object.assign(strict, { strict }), 'assert');
module.exports = onlyThese(Object.assign(ok, members, { strict }), 'assert');
