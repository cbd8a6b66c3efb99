'use strict';
// Rewrites a program so that each update of an accumulator is checked against the output that is
// being judged. Once its value can no longer be part of that output, it is *spoiled*: it becomes one
// fixed value that cannot be either. See search/accumulators.h.

const { parse } = require('../engine/parser');
const { HELPER } = require('../engine/rewrite');
const host = require('../internal/host');
const { out } = require('../internal/output');
const { hasFlags } = require('../internal/setup');
const { VERBATIM, findAccumulators } = require('./find');

/** @typedef {import('./find').Accumulator} Accumulator */

const CHECK = `${HELPER}Accumulate`;
/** No target that gets here holds this. */
const SPOILED = '\0';
const target = /** @type {string} */ (host.target);

/** A counter only rises, and its digits would be printed together. */
const largest = Math.max(0, ...(target.match(/\d+/g) ?? []).map(Number));

/** @type {Accumulator[]} */
let accumulators = [];

/** @returns {never} */
const giveUp = () => host.undecided('the program has no accumulator that the oracle can follow');

/**
 * If the program can print nothing else and has something left to print, the run need not go on.
 * @param {Accumulator} accumulator
 */
function spoil({ isInEveryPrint }) {
  if (isInEveryPrint && out.pipe.total < host.byteLength(target)) host.print(SPOILED);
}

/**
 * @param {number} index
 * @param {any} value That of the accumulator, just after an update.
 * @returns {unknown} The one that it is to have. For a list, which changes in place, its length.
 */
function check(index, value) {
  const accumulator = accumulators[index];
  if (accumulator.kind === 'counter') {
    if (value > largest) spoil(accumulator);
    return Math.min(value, largest + 1);
  }
  const isList = accumulator.kind === 'list';
  if (isList && value.some((/** @type {any} */ each) => !/string|number/.test(typeof each))) giveUp();
  const text = isList ? value.join(accumulator.separator) : value;
  const wasSpoiled = text.startsWith(SPOILED);
  if (!VERBATIM.test(wasSpoiled ? text.replaceAll(SPOILED, '') : text)) giveUp();
  if (!wasSpoiled && target.includes(text)) return isList ? value.length : value;
  spoil(accumulator);
  return isList ? value.fill(SPOILED).length : SPOILED;
}

/** @type {(source: string) => import('../engine/acorn').Node} */
function parseEither(source) {
  try {
    return parse(source, false);
  } catch {
    return parse(source, true);
  }
}

/** @param {string} source Of the program. */
function followAccumulators(source) {
  // A flag can load code that the analysis does not see.
  if (hasFlags() || !Number.isSafeInteger(largest)) giveUp();
  try {
    accumulators = findAccumulators(parseEither(source));
  } catch {
    giveUp();
  }
  if (accumulators.length === 0) giveUp();
  Object.defineProperty(globalThis, CHECK, { value: check });

  const insertions = accumulators.flatMap(({ name, kind, updates }, index) =>
    updates.flatMap(({ start, end }) => [
      { at: start, text: kind === 'list' ? `${CHECK}(${index}, (` : `${name} = ${CHECK}(${index}, (` },
      { at: end, text: `, ${name}))` },
    ]),
  );
  insertions.sort((a, b) => b.at - a.at);
  // Only the edits are needed from here on, and the tree would weigh on every checkpoint.
  for (const accumulator of accumulators) accumulator.updates = [];
  return insertions.reduce((text, { at, text: added }) => text.slice(0, at) + added + text.slice(at), source);
}

module.exports = { followAccumulators };
