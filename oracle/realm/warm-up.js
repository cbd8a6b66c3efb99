'use strict';
// Loads what many programs need, so that it is part of the image of the booted heap. A file belongs
// here only if loading it changes nothing that a program can see, and asks about no switch but
// those of the libraries. The build fails if one does, or has an effect on the model.

const host = require('../engine/host');
const library = require('../engine/library');
const { findUnlike, getOwnPropertyDescriptor } = require('../engine/natives');

const MODULES = [
  ...['assert', 'fs/promises', 'http', 'stream', 'stream/promises', 'timers/promises', 'util'],
  ...['dgram', 'dns', 'internal/abort_controller', 'internal/streams/from', 'internal/util/colors'],
  'worker_threads',
];

for (const id of MODULES) library.require(id);

/** The functions that those modules may have taken from others as they loaded. */
const taken = ['buffer', 'dns', 'events', 'net', 'stream', 'timers', 'util'].map((id) => {
  const exports = library.require(id);
  const isFunction = (/** @type {string} */ key) =>
    typeof getOwnPropertyDescriptor(exports, key)?.value === 'function';
  const entries = Object.keys(exports).filter(isFunction).map((key) => [key, exports[key]]);
  return { id, exports, originals: Object.fromEntries(entries) };
});

/** @type {Record<string, boolean>} Those that Node loads only when a program first asks. */
const isEarly = Object.create(null);
for (const id of [...MODULES, 'net']) isEarly[id] = id !== 'util';

const EventEmitter = library.require('events');
const { on } = EventEmitter.prototype;

/** @param {string} id Of a module that the program loads. */
function checkFirstUse(id) {
  // It makes an emitter as it loads, the global agent.
  const makesAgent = id === 'http' && isEarly[id];
  if (makesAgent && (EventEmitter.prototype.on !== on || EventEmitter.captureRejections))
    host.doubt('changing EventEmitter before http is loaded is not modelled');
  for (let i = 0; isEarly[id] && i < taken.length; i++) {
    const key = findUnlike(taken[i].exports, taken[i].originals);
    if (key) host.doubt(`replacing ${taken[i].id}.${key} before ${id} is loaded is not modelled`);
  }
  isEarly[id] = false;
}

/** @type {(exports: any, key: string | symbol) => void} The oracle itself has replaced it. */
function accept(exports, key) {
  const originals = taken.find((each) => each.exports === exports)?.originals;
  if (originals) originals[key] = exports[key];
}

require('../bindings/fs/open');
require('../bindings/fs/paths');
require('../bindings/fs/whole-files');
require('../core/modules/builtins');
require('../core/modules/esm-entry');
require('../core/rejections');
require('../engine/builtins/make-methods');
require('../engine/runtime/helper');
require('../engine/syntax/transform');

module.exports = { accept, checkFirstUse };
