'use strict';
// Applies Node's flags, from NODE_OPTIONS and the command line. It is loaded only if there are any.
// A flag that is not modelled makes a program undecided once it reaches what that flag changes.
// Where that is not known, what Node does without the flag is allowed, and nothing is forbidden.

const host = require('../engine/host');
const library = require('../engine/library');
const { topicsOf } = require('./flag-table');
const setup = require('../engine/setup');

const REJECTION_MODES = ['throw', 'strict', 'warn', 'warn-with-error-code', 'none'];

/** @typedef {{ written: string, name: string, value: string | undefined }} Flag */

/**
 * Spaces separate the words of NODE_OPTIONS, except within double quotes.
 * @param {string} text
 */
function splitOptions(text) {
  const unquote = (/** @type {string} */ quoted) => quoted.slice(1, -1).replace(/\\(.)/gs, '$1');
  const words = text.match(/(?:[^ "]|"(?:[^"\\]|\\.)*")+/gs) ?? [];
  return words.map((word) => word.replace(/"(?:[^"\\]|\\.)*"/gs, unquote));
}

/**
 * @param {string[]} words
 * @returns {Flag[]}
 */
function parse(words) {
  /** @type {Flag[]} */
  const flags = [];
  for (const word of words.filter((each) => each !== '--')) {
    const previous = flags.at(-1);
    if (!word.startsWith('-') && previous && previous.value === undefined) {
      previous.value = word;
      continue;
    }
    const [written, value] = word.split(/=(.*)/s);
    flags.push({ written, name: written.replace(/^--?/, '').replaceAll('_', '-'), value });
  }
  return flags;
}

/** @param {string} cause */
const warning = (cause) => `${cause} is not modelled, and may change what this program does`;

/** @param {string} cause */
const refuse = (cause) => host.undecided(warning(cause));

/** @type {Map<string, string>} From a topic to what changes it. */
const causes = new Map();

/** @param {string} topic */
function reach(topic) {
  const cause = causes.get(topic);
  if (cause) refuse(cause);
}

/**
 * @param {string} cause
 * @param {string[] | undefined} topics
 */
function guard(cause, topics) {
  if (!topics) host.caveat(warning(cause));
  for (const topic of topics ?? []) {
    causes.set(topic, cause);
    const stop = () => refuse(cause);
    const guarded = { get: stop, set: stop, configurable: false };
    if (topic.startsWith('.')) Object.defineProperty(globalThis, topic.slice(1), guarded);
  }
}

/** Lets the calls through which the library reaches a topic report it. */
function watchTopics() {
  const { touch, readFile, realPath, compileModule } = host;
  Object.assign(host, {
    /** @type {typeof touch} */
    touch: (api) => (reach(api), touch(api)),
    /** @type {typeof readFile} */
    readFile(path) {
      if (/\/[^./]*$|\.c?js$/.test(path)) reach('script-file');
      return readFile(path);
    },
    /** @type {typeof realPath} */
    realPath(path) {
      const found = realPath(path);
      if (typeof found !== 'string' && causes.has('symbolic-link'))
        if (found.path !== library.require('path').resolve(path)) reach('symbolic-link');
      return found;
    },
    /** @type {typeof compileModule} */
    compileModule(source, name) {
      reach('module');
      if (name.startsWith('/') && !name.endsWith('.mjs')) reach('untyped-module');
      return compileModule(source, name);
    },
  });
  const uncaught = require('../core/uncaught');
  const { raise } = uncaught;
  uncaught.raise = (error, origin) => (reach('uncaught'), raise(error, origin));
  setup.reach = reach;
}

/** @type {string[]} */
const preloads = [];

const words = [...splitOptions(host.variable('NODE_OPTIONS') ?? ''), ...host.flags()];
for (const { written, name, value = '' } of parse(words)) {
  if (name === 'unhandled-rejections' && REJECTION_MODES.includes(value))
    setup.rejectionMode = value;
  else if (/^(no-)?warnings$/.test(name)) setup.printsWarnings = name === 'warnings';
  else if (name === 'import' && value) preloads.push(value);
  else if (name === 'experimental-default-type' && value === 'commonjs')
    guard(`the flag ${written}`, ['untyped-module']);
  else guard(`the flag ${written}`, topicsOf(name));
}
for (const [name, flag] of Object.entries(setup.VARIABLES))
  if (host.variable(name) === '1') guard(`${name}=1`, topicsOf(flag));
setup.hasPreloads = preloads.length > 0;
if (causes.size > 0) watchTopics();
if (setup.hasPreloads) require('../core/modules/preloads').runBeforeEntry(preloads);
