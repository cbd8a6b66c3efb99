'use strict';
// Rewrites a program so that each update of an accumulator is checked against the output that is
// being judged. Once its value can no longer be part of that output, it is *spoiled*: it becomes
// one fixed value that cannot be either. See search/accumulators.h.

const { HELPER } = require('../../engine/syntax/rewrite');
const host = require('../../engine/host');
const { out } = require('../output');
const { progress } = require('../steps');
const { VERBATIM, findAccumulators } = require('./accumulators');
const { nodesIfClosed } = require('./closed-programs');

/** @typedef {import('./accumulators').Accumulator} Accumulator */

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

/** @type {boolean[]} For each accumulator. */
const isSpoiled = [];

/**
 * If the program can print nothing else and has something left to print, the run need not go on.
 * This waits for the end of a step, until which an expression may hold an earlier value.
 */
function endIfHopeless() {
  const isHopeless = accumulators.some((each, index) => each.isInEveryPrint && isSpoiled[index]);
  const hasMoreToPrint = !out.hasPrintedObject && out.pipe.total < host.byteLength(target);
  if (isHopeless && hasMoreToPrint) host.print(SPOILED);
}

/**
 * @param {number} index
 * @param {any} value That of the accumulator, just after an update.
 * @returns {unknown} The one that it is to have. For a list, which changes in place, its length.
 */
function check(index, value) {
  const accumulator = accumulators[index];
  if (accumulator.kind === 'counter') {
    isSpoiled[index] = value > largest;
    return Math.min(value, largest + 1);
  }
  const isList = accumulator.kind === 'list';
  if (isList && value.some((/** @type {any} */ each) => !/string|number/.test(typeof each))) giveUp();
  const text = isList ? value.join(accumulator.separator) : value;
  const wasSpoiled = text.startsWith(SPOILED);
  if (!VERBATIM.test(wasSpoiled ? text.replaceAll(SPOILED, '') : text)) giveUp();
  isSpoiled[index] = wasSpoiled || !target.includes(text);
  if (!isSpoiled[index]) return isList ? value.length : value;
  return isList ? value.fill(SPOILED).length : SPOILED;
}

/** @param {string} source Of the program. */
function followAccumulators(source) {
  accumulators = findAccumulators(nodesIfClosed(source) ?? giveUp());
  if (accumulators.length === 0 || !Number.isSafeInteger(largest)) giveUp();
  Object.defineProperty(globalThis, CHECK, { value: check });
  progress.afterStep = endIfHopeless;

  const insertions = accumulators.flatMap(({ name, kind, updates }, index) => {
    const opening = ` ${kind === 'list' ? '' : `${name} = `}${CHECK}(${index}, (`;
    return updates.flatMap(({ start, end, parent }) => {
      // The next line could not continue `n++`, but might continue a call.
      const lacksSemicolon = parent.type === 'ExpressionStatement' && parent.end === end;
      return [
        { at: start, start, added: opening },
        { at: end, start, added: `, ${name}))${lacksSemicolon ? ';' : ''}` },
      ];
    });
  });
  // From the end, and of two updates that end together, the outer first.
  insertions.sort((a, b) => b.at - a.at || a.start - b.start);
  // The tree would weigh on every checkpoint.
  for (const accumulator of accumulators) accumulator.updates = [];
  return insertions.reduce(
    (text, { at, added }) => text.slice(0, at) + added + text.slice(at),
    source,
  );
}

module.exports = { followAccumulators };
