'use strict';
// An await leaves no frame on the stack, so in a traced run each one is made to name its place.

const { HELPER } = require('../../engine/natives');
const { some } = require('../../engine/syntax/emit');
const { parse } = require('../../engine/syntax/parser');

/** The global through which it does. */
const BEFORE_AWAIT = `${HELPER}BeforeAwait`;

/** @typedef {{ position: number, text: string }} Insertion */

/**
 * Every line keeps its number. A source that does not parse is left for the engine to refuse.
 * @param {string} source
 * @param {boolean} isModule
 */
function markAwaits(source, isModule) {
  if (!/\bawait\b/.test(source)) return source;
  /** @type {Insertion[]} */
  const insertions = [];
  try {
    some(parse(source, isModule), ({ type, start, end }) => {
      if (type !== 'AwaitExpression') return;
      insertions.push({ position: start + 'await'.length, text: ` ${BEFORE_AWAIT}(` });
      insertions.push({ position: end, text: ')' });
    });
  } catch {
    return source;
  }
  insertions.sort((a, b) => a.position - b.position);
  const pieces = insertions.map(
    ({ position, text }, i) => source.slice(insertions[i - 1]?.position ?? 0, position) + text,
  );
  return pieces.join('') + source.slice(insertions.at(-1)?.position ?? 0);
}

module.exports = { BEFORE_AWAIT, markAwaits };
