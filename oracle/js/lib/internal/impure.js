'use strict';
// The built-ins of the language whose results depend on more than their arguments.

const host = require('./host');

const LONGEST_WAIT = 2 ** 31 - 1;

/** @param {DateConstructor} Real */
function symbolicDate(Real) {
  const now = () => require('./clock').dateNow();
  const Symbolic = new Proxy(Real, {
    construct: (_, args, target) => Reflect.construct(Real, args.length ? args : [now()], target),
    apply: () => new Real(now()).toString(),
  });
  Real.now = now;
  Real.prototype.constructor = Symbolic;
  return Symbolic;
}

/** @param {Atomics} atomics */
function symbolicAtomics(atomics) {
  /** @type {(array: any, index: number, expected: any, timeout?: number) => any} */
  atomics.wait = function wait(array, index, expected, timeout) {
    const isValid = array instanceof Int32Array || array instanceof BigInt64Array;
    if (!isValid || !(array.buffer instanceof SharedArrayBuffer))
      throw require('./members').withUnknownMessage(new TypeError(), 'an error of Atomics.wait');
    const wanted = array instanceof Int32Array ? expected | 0 : BigInt.asIntN(64, expected);
    if (atomics.load(/** @type {any} */ (array), index) !== wanted) return 'not-equal';
    const ms = Number(timeout);
    if (!(ms <= LONGEST_WAIT)) host.undecided('Atomics.wait without a time-out never returns');
    if (ms > 0) require('./clock').block(ms);
    return 'timed-out';
  };
  return atomics;
}

module.exports = { symbolicDate, symbolicAtomics };
