'use strict';
// Makes Node's global console say which parts of a line are printed objects, and lets it show on
// standard error what the oracle cannot know, such as a stack.

const { stub } = require('../bindings/index');
const host = require('../engine/host');
const library = require('../engine/library');
const { apply, defineProperty, intercept, ownKeys, toObject } = require('../engine/natives');
const { variable } = require('../engine/setup');
const { UNSEEN_BYTES, err, out } = require('../core/output');
const { stderr } = require('./standard-streams');

/** @typedef {import('../engine/natives').Interceptor} Interceptor */

const console = library.require('internal/console/global');
const { inspect } = library.require('internal/util/inspect');
const defaults = inspect.defaultOptions;

/** @param {string} name */
const keyOf = (name) => ownKeys(console).find((key) => String(key) === name) ?? name;

/** @param {unknown[]} values */
function countObjects(values) {
  let count = 0;
  for (let i = 0; i < values.length; i++) count += +(toObject(values[i]) === values[i]);
  return count;
}

/** @type {(action: () => unknown) => unknown} For text that only goes to standard error. */
const unlessSeen = (action) => (stderr.isSeen() ? action() : host.unseen(action, undefined));

const { error } = console;
const { hasSubscribers } = library.require('diagnostics_channel');
/** Node goes on using the console.error that printed its first warning. */
let wasReplaced = false;

/** @type {typeof unlessSeen} For text that gets there by way of console.error. */
function unlessOverheard(action) {
  wasReplaced ||= console.error !== error;
  return wasReplaced || hasSubscribers('console.error') ? action() : unlessSeen(action);
}

/** @param {unknown[]} values Their text, if it needs no formatter. That is much quicker. */
function joinSimple(values) {
  let text = values[0];
  if (typeof text !== 'string' || (values.length > 1 && text.includes('%'))) return undefined;
  for (let i = 1; i < values.length; i++) {
    const value = values[i];
    const isPlain = typeof value === 'number' && (value || 1 / value > 0) && !isStyled();
    if (!isPlain && typeof value !== 'string') return undefined;
    text += ` ${value}`;
  }
  return text;
}

const isStyled = () =>
  defaults.numericSeparator || defaults.colors || variable('FORCE_COLOR') !== undefined;

/** @type {Interceptor} */
function formatForStdout(format, self, args) {
  const values = args[0];
  const first = values[0];
  const simple = joinSimple(values);
  if (simple !== undefined) return simple;
  const directive = typeof first === 'string' ? first.indexOf('%') : -1;
  const quotes = typeof first !== 'string' && values.length > 1 && !host.has('format_never_quotes');
  const hasObjects = countObjects(values) > 0;
  if ((hasObjects || directive >= 0) && !host.has('all_apis_are_modelled'))
    host.deviate('the formatting of values');
  if (!hasObjects && !quotes) return apply(format, self, args);
  const parts = [''];
  /** @type {(text: string, value?: unknown) => void} */
  const add = (text, value) => {
    if (toObject(value) === value) parts.push(text, '');
    else parts[parts.length - 1] += text;
  };
  let i = +(directive >= 0);
  for (const piece of directive >= 0 ? first.split(/(%.)/s) : []) {
    if (i === values.length || !/^%[cdfijoOs]$/.test(piece)) add(piece === '%%' ? '%' : piece);
    else add(apply(format, self, [[piece, values[i]]]), values[i++]);
  }
  for (; i < values.length; i++) {
    const value = values[i];
    if (i > 0) add(' ');
    const isQuoted = quotes && typeof value === 'string';
    add(isQuoted ? inspect(value) : apply(format, self, [[value]]), value);
  }
  return (out.layout = parts).join('');
}

/** @type {Interceptor} */
function formatForStderr(format, self, args) {
  if (countObjects(args[0]) === 0) return apply(format, self, args);
  err.pipe.write(countObjects(args[0]) * UNSEEN_BYTES);
  return unlessSeen(() => apply(format, self, args));
}

intercept(console, keyOf('Symbol(kFormatForStdout)'), formatForStdout);
intercept(console, keyOf('Symbol(kFormatForStderr)'), formatForStderr);
intercept(console, 'trace', (trace, self, args) => {
  err.pipe.write(UNSEEN_BYTES);
  unlessOverheard(() => apply(trace, self, args));
});
intercept(console, 'dir table', (show, self, args) => {
  if (!host.has('all_apis_are_modelled')) host.deviate('the formatting of values');
  out.isLoose = toObject(args[0]) === args[0];
  try {
    apply(show, self, args);
  } finally {
    out.isLoose = false;
  }
});

// V8 adds some, which do nothing without a debugger, and names all.
for (const name of library.facts.consoleKeys) {
  console[name] ??= /^(profile|timeStamp)/.test(name) ? () => {} : stub(`console.${name}`);
  defineProperty(console[name], 'name', { value: name });
}

module.exports = { unlessOverheard };
