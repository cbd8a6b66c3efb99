'use strict';
// The global console.

const host = require('./host');
const { UNSEEN_BYTES, out, err } = require('./output');
const { variable } = require('./setup');
const { lacks, unmodelled } = require('./unmodelled');

/** @typedef {typeof out} Output */

const mayColour = () => (variable('FORCE_COLOR') ?? '0') !== '0';

let indent = '';
/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Set<string>} */
const timings = new Set();

function afterWrite() {}

/** @param {import('./output').Parts} parts */
const indented = (parts) =>
  parts.map((part, i) => (i === 0 ? indent : '') + part.replaceAll('\n', `\n${indent}`));

/**
 * @param {Output} output
 * @param {import('./output').Parts} parts
 */
function writeLine(output, parts) {
  const line = indent === '' ? parts : indented(parts);
  line[line.length - 1] += '\n';
  if (output.intercepted) {
    output.stream?.write(line.join(''), afterWrite);
    return;
  }
  output.sendParts(line);
  output.acknowledge(afterWrite);
}

/**
 * The text of arguments that need no formatter, which spares most programs loading it.
 * @param {unknown[]} args
 */
function joinSimple(args) {
  if (args.length > 1 && typeof args[0] === 'string' && args[0].includes('%')) return undefined;
  let text = '';
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    const type = typeof arg;
    const plain = type === 'string' || type === 'boolean' || arg === undefined || arg === null;
    if (type === 'string' && typeof args[0] !== 'string' && !host.has('format_never_quotes'))
      return undefined;
    if (!plain && (type !== 'number' || Object.is(arg, -0))) return undefined;
    text += i === 0 ? `${arg}` : ` ${arg}`;
  }
  return text;
}

/**
 * Text that nobody sees may hold what the oracle cannot know, such as a stack.
 * @param {Output} output
 */
const optionsFor = (output) => ({ unseen: !output.compared && !output.intercepted });

/**
 * @param {Output} output
 * @param {unknown[]} args
 */
function print(output, args) {
  if (output.compared && mayColour() && args.some((arg) => typeof arg !== 'string'))
    host.doubt('the colours that FORCE_COLOR asks for are not modelled');
  const simple = joinSimple(args);
  if (simple === undefined) {
    writeLine(output, require('./format').formatParts(optionsFor(output), args).parts);
  } else if (indent !== '' || output.intercepted) {
    writeLine(output, [simple]);
  } else {
    output.send(`${simple}\n`);
    output.acknowledge(afterWrite);
  }
}

/** @param {string} message */
const warn = (message) => require('./process').emitWarning(message);

/**
 * @param {string} label
 * @param {string} method
 */
function reportTiming(label, method) {
  if (timings.has(label)) unmodelled(`the duration that console.${method} prints`);
  warn(`No such label '${label}' for console.${method}()`);
}

/** @type {Record<string, (...args: any[]) => void>} */
const methods = {
  log: (...args) => print(out, args),
  info: (...args) => print(out, args),
  debug: (...args) => print(out, args),
  dirxml: (...args) => print(out, args),
  warn: (...args) => print(err, args),
  error: (...args) => print(err, args),

  trace(...args) {
    if (err.intercepted) unmodelled('the stack that console.trace prints');
    print(err, args);
    err.pipe.write(UNSEEN_BYTES);
  },

  dir(value, options) {
    const text = require('./inspect').inspect(value, { customInspect: false, ...options });
    writeLine(out, ['', text, '']);
  },

  table(data, columns) {
    if (columns !== undefined && !Array.isArray(columns)) {
      throw require('./errors').invalidArgType('properties', 'Array', columns);
    }
    if (data === null || typeof data !== 'object') methods.log(data);
    else writeLine(out, ['', require('./table').renderTable(data, columns), '']);
  },

  assert(condition, ...args) {
    if (condition) return;
    if (typeof args[0] === 'string') args[0] = `Assertion failed: ${args[0]}`;
    else args.unshift('Assertion failed');
    methods.warn(...args);
  },

  group(...args) {
    if (args.length > 0) methods.log(...args);
    indent += '  ';
  },

  groupEnd() {
    indent = indent.slice(2);
  },

  count(label = 'default') {
    const count = (counts.get(`${label}`) ?? 0) + 1;
    counts.set(`${label}`, count);
    methods.log(`${label}: ${count}`);
  },

  countReset(label = 'default') {
    if (!counts.delete(`${label}`)) warn(`Count for '${label}' does not exist`);
  },

  time(label = 'default') {
    if (timings.has(`${label}`)) warn(`Label '${label}' already exists for console.time()`);
    timings.add(`${label}`);
  },

  timeEnd: (label = 'default') => reportTiming(`${label}`, 'timeEnd'),
  timeLog: (label = 'default') => reportTiming(`${label}`, 'timeLog'),

  // Only a terminal is cleared.
  clear() {},
};

methods.groupCollapsed = methods.group;
if (!host.has('finer_timing')) delete methods.timeLog;
Object.defineProperty(methods, Symbol.toStringTag, { value: 'console', configurable: true });
lacks(
  methods,
  'console',
  'Console profile profileEnd timeStamp context createTask _stdout _stderr',
);

module.exports = methods;
