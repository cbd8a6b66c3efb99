'use strict';
// Atomics.wait, which blocks on the model's clock.

const { intercept } = require('../engine/natives');
const host = require('../engine/host');
const { withUnknownMessage } = require('../engine/members');

const LONGEST_WAIT = 2 ** 31 - 1;

/** @param {Atomics} atomics */
function symbolicAtomics(atomics) {
  const { load } = atomics;
  intercept(atomics, 'wait', (_native, _self, [array, index, expected, timeout]) => {
    const isValid = array instanceof Int32Array || array instanceof BigInt64Array;
    if (!isValid || !(array.buffer instanceof SharedArrayBuffer))
      throw withUnknownMessage(new TypeError(), 'an error of Atomics.wait');
    const found = load(/** @type {any} */ (array), index);
    const wanted = array instanceof Int32Array ? expected | 0 : BigInt.asIntN(64, expected);
    const ms = +timeout;
    if (found !== wanted) return 'not-equal';
    if (!(ms <= LONGEST_WAIT)) host.undecided('Atomics.wait without a time-out never returns');
    if (ms > 0) require('./clock').block(ms);
    return 'timed-out';
  });
  return atomics;
}

module.exports = { symbolicAtomics };
