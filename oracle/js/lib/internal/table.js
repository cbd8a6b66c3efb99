'use strict';
// console.table.

const host = require('./host');
const { inspect } = require('./inspect');
const { widthOf } = require('./inspect/layout');
const { isObject, types } = require('./types');
const { unmodelled } = require('./unmodelled');

/** @typedef {[heading: string, cells: string[]]} Column */

/** @param {any} value */
function cell(value) {
  const wide = typeof value === 'object' && value !== null && !Array.isArray(value);
  const depth = wide && Object.keys(value).length > 2 ? -1 : 0;
  return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity });
}

/**
 * @param {any} data
 * @param {string[]} [wanted]
 * @returns {Column[]}
 */
function columnsOfRows(data, wanted) {
  const rows = Object.keys(data);
  // An object, since Node puts the columns with numeric names first.
  /** @type {Record<string, string[]>} */
  const named = Object.create(null);
  /** @type {string[]} */
  const values = [];
  rows.forEach((name, row) => {
    const item = data[name];
    if (!wanted && !isObject(item)) values[row] = cell(item);
    for (const key of wanted ?? (isObject(item) ? Object.keys(item) : [])) {
      const present = isObject(item) && Object.hasOwn(item, key);
      (named[key] ??= [])[row] = present ? cell(item[key]) : '';
    }
  });
  /** @type {Column[]} */
  const columns = [['(index)', rows], ...Object.entries(named)];
  return values.length > 0 ? [...columns, ['Values', values]] : columns;
}

/**
 * @param {Map<unknown, unknown> | Set<unknown>} data
 * @returns {Column[]}
 */
function columnsOfCollection(data) {
  const values = [...data.values()].map(cell);
  /** @type {Column[]} */
  const keys = types.isMap(data) ? [['Key', [...data.keys()].map(cell)]] : [];
  return [['(iteration index)', values.map((_, i) => `${i}`)], ...keys, ['Values', values]];
}

/**
 * @param {any} data
 * @param {string[]} [wanted] The properties to show.
 */
function renderTable(data, wanted) {
  if (types.isMapIterator(data) || types.isSetIterator(data)) unmodelled('a table of an iterator');
  const collection = types.isMap(data) || types.isSet(data);
  const columns = collection ? columnsOfCollection(data) : columnsOfRows(data, wanted);
  const widths = columns.map(([heading, cells]) =>
    Math.max(...[heading, cells].flat().map(widthOf)),
  );
  const centred = !host.has('table_aligns_left');
  /** @param {string[]} texts */
  const row = (texts) => {
    const padded = texts.map((text, i) => {
      const spare = widths[i] - widthOf(text);
      const before = centred ? Math.floor(spare / 2) : 0;
      return ' '.repeat(before) + text + ' '.repeat(spare - before);
    });
    return `│ ${padded.join(' │ ')} │`;
  };
  /** @param {string} corners */
  const rule = ([left, middle, right]) =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const body = columns[0][1].map((_, i) => row(columns.map(([, cells]) => cells[i] ?? '')));
  const headings = row(columns.map(([heading]) => heading));
  return [rule('┌┬┐'), headings, rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
}

module.exports = { renderTable };
