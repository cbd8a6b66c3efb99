'use strict';
// Node's loaders call functions that a program may replace, and publish on channels to which it may
// subscribe. The oracle's loaders do neither, so they ask here whether the program could tell.

const host = require('../../engine/host');
const library = require('../../engine/library');
const { findUnlike } = require('../../engine/natives');
const setup = require('../../engine/setup');

const { hasSubscribers } = library.require('diagnostics_channel');

/** @type {(id: string, names: string) => () => void} Returns a check that none is replaced. */
function guard(id, names) {
  const exports = library.require(id);
  const originals = Object.fromEntries(names.split(' ').map((name) => [name, exports[name]]));
  return () => {
    const key = findUnlike(exports, originals);
    if (key) host.doubt(`loading a file while ${id}.${key} is replaced is not modelled`);
  };
}

const checkFs = guard('fs', 'readFileSync realpathSync');
const checkPath = guard(
  'path',
  'basename dirname extname isAbsolute join normalize resolve toNamespacedPath',
);
const checkPooledReads = guard('fs/promises', 'readFile');
/** What readFileSync() calls for an ES module, and in Node 18 for any file. */
const checkReads = guard('fs', 'openSync readSync closeSync');

const CHANNELS = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'].flatMap((event) => [
  `tracing:module.require:${event}`,
  `tracing:module.import:${event}`,
]);

function checkAnyLoad() {
  if (CHANNELS.some(hasSubscribers)) host.doubt('tracing the loading of modules is not modelled');
}

/** @param {boolean} isImport */
function checkFileLoad(isImport) {
  checkAnyLoad();
  checkFs();
  checkPath();
  if (isImport || !host.has('library_20')) checkReads();
  if (isImport && host.has('entry_is_read_in_pool')) checkPooledReads();
}

let warningsAreInDoubt = false;

/** @param {string} what A warning that Node may or may not give, or at a time that is not known. */
function doubtWarningListeners(what) {
  const doubt = () => host.doubt(`the warning about ${what} is not modelled`);
  if (library.process.throwDeprecation) doubt();
  if (warningsAreInDoubt) return;
  warningsAreInDoubt = true;
  if (library.process.listenerCount('warning') > Number(setup.printsWarnings)) doubt();
  const { reach } = setup;
  setup.reach = (topic) => (topic === 'warning-listener' && doubt(), reach(topic));
}

module.exports = { checkAnyLoad, checkFileLoad, doubtWarningListeners };
