'use strict';
// Loads what many programs need, so that it is part of the image of the booted heap. A file belongs
// here only if loading it changes nothing that a program can see, and asks about no switch that
// would tell more releases apart. The build fails if one has an effect on the model.

const host = require('../engine/host');
const library = require('../engine/library');

const MODULES = [
  ...['assert', 'fs/promises', 'http', 'stream', 'stream/promises', 'timers/promises', 'util'],
  ...['dgram', 'dns'],
  ...['internal/abort_controller', 'internal/streams/from', 'internal/util/colors'],
];

function loadLibrary() {
  host.setCold(true);
  for (const id of MODULES) library.require(id);
  host.setCold(false);
}

function loadOwnFiles() {
  require('../core/rejections');
  require('../core/modules/builtins');
  require('../core/modules/esm-entry');
  require('../engine/runtime/helper');
  require('../engine/syntax/transform');
}

module.exports = { loadLibrary, loadOwnFiles };
