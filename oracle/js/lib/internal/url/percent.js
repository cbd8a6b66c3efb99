'use strict';
// Percent-encoding, which never fails, unlike the language's own functions.

const { codecOf } = require('../buffer/encodings');

/**
 * @param {string} text
 * @param {RegExp} reserved A global pattern. What is not printable ASCII is always encoded.
 */
function encode(text, reserved) {
  /** @param {string} part */
  const escape = (part) =>
    codecOf('hex').decode(codecOf().encode(part)).toUpperCase().replace(/../g, '%$&');
  return text.replace(reserved, escape).replace(/[^ -~]+/g, escape);
}

/** @param {string} text */
function decode(text) {
  return text.replace(/(%[\da-f]{2})+/gi, (run) =>
    codecOf().decode(codecOf('hex').encode(run.replaceAll('%', ''))),
  );
}

module.exports = { decode, encode };
