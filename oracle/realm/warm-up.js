'use strict';
// Loads what many programs need, so that it is part of the image of the booted heap. A file belongs
// here only if loading it changes nothing that a program can see, and asks about no switch but
// those of the libraries. The build fails if one does, or has an effect on the model.

const library = require('../engine/library');

const MODULES = [
  ...['assert', 'fs/promises', 'http', 'stream', 'stream/promises', 'timers/promises', 'util'],
  ...['dgram', 'dns'],
  ...['internal/abort_controller', 'internal/streams/from', 'internal/util/colors'],
];

for (const id of MODULES) library.require(id);

require('../core/modules/builtins');
require('../core/modules/esm-entry');
require('../core/rejections');
require('../engine/builtins/make-methods');
require('../engine/runtime/helper');
require('../engine/syntax/transform');
