'use strict';
// Where inspect breaks lines.

/** @typedef {import('../inspect').Context} Context */

const ZERO_WIDTH = /[\p{Cc}\p{Cf}\p{Me}\p{Mn}\p{Emoji_Modifier}]/u;
const EAST_ASIAN = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/;
const OTHER_WIDE = /[\p{Emoji_Presentation}\u{20000}-\u{3fffd}\ufe30-\ufe6b\uffe0-\uffe6]/u;

/**
 * The columns that a text takes in a terminal.
 * @param {string} text
 */
function widthOf(text) {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text.normalize('NFC')) {
    if (ZERO_WIDTH.test(character)) continue;
    width += EAST_ASIAN.test(character) || OTHER_WIDE.test(character) ? 2 : 1;
  }
  return width;
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @param {number[]} numbers */
const largest = (numbers) => numbers.reduce((most, each) => Math.max(most, each), 0);

/**
 * Node aims at a roughly square block, and only for short items of similar width.
 * @param {Context} context
 * @param {number[]} widths
 * @param {number} count Of all entries, even one that stays out of the block.
 */
function countColumns(context, widths, count) {
  const cell = largest(widths) + 2;
  const total = sum(widths) + 2 * widths.length;
  if (cell * 3 + context.indentation >= context.breakLength) return 1;
  if (total / cell <= 5 && cell > 8) return 1;
  const biased = Math.max(cell - 3 - Math.sqrt(cell - total / count), 1);
  return Math.min(
    Math.round(Math.sqrt(2.5 * biased * widths.length) / biased),
    Math.floor((context.breakLength - context.indentation) / cell),
    Number(context.compact) * 4,
    15,
  );
}

/**
 * Sets the entries of a long list in aligned rows.
 * @param {Context} context
 * @param {string[]} entries
 * @param {ArrayLike<unknown>} list
 */
function inRows(context, entries, list) {
  const cut = entries.length > (context.maxArrayLength ?? Infinity);
  const items = cut ? entries.slice(0, -1) : entries;
  const widths = items.map(widthOf);
  const columns = countColumns(context, widths, entries.length);
  if (columns <= 1) return entries;
  const numeric = entries.every((_, i) => ['number', 'bigint'].includes(typeof list[i]));
  const columnWidths = Array.from({ length: columns }, (_, column) =>
    largest(widths.filter((_, i) => i % columns === column)),
  );
  const cells = items.map((item, i) => {
    const padding = ' '.repeat(columnWidths[i % columns] - widths[i]);
    const last = i % columns === columns - 1 || i === items.length - 1;
    if (numeric) return padding + item + (last ? '' : ', ');
    return last ? item : `${item}, ${padding}`;
  });
  const rows = [];
  for (let i = 0; i < cells.length; i += columns) rows.push(cells.slice(i, i + columns).join(''));
  return rows.concat(entries.slice(items.length));
}

/**
 * @param {Context} context
 * @param {import('./shapes').Shape} shape
 * @param {string[]} entries
 * @param {number} levelsBelow How deep inside this object the last one printed lies.
 */
function layOut(context, { base, open, close, list }, entries, levelsBelow) {
  const start = base ? `${base} ${open}` : open;
  const compact = Number(context.compact);
  const lines =
    compact >= 1 && list && entries.length > 6 ? inRows(context, entries, list) : entries;
  if (levelsBelow < compact && lines.length === entries.length) {
    const frame = context.indentation + open.length + base.length + 10;
    const fits = sum(lines.map((line) => line.length + 2)) + frame <= context.breakLength;
    const joined = lines.join(', ');
    if (fits && !(base + joined).includes('\n')) return `${start} ${joined} ${close}`;
  }
  const newLine = `\n${' '.repeat(context.indentation)}`;
  return `${start}${newLine}  ${lines.join(`,${newLine}  `)}${newLine}${close}`;
}

module.exports = { layOut, widthOf };
