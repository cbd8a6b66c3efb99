'use strict';
// Loads the files that many programs need, so that they are part of the image of the booted heap.
// A file belongs here only if loading it changes nothing that a program can see, and asks about no
// switch that would tell more releases apart. The build fails if one reads the setup, or has an
// effect on the model.

// The event loop and the process
require('./console');
require('./process-object');
require('./rejections');
require('./timers');
require('./uncaught');
require('../node/timers/promises');

// Formatting
require('./errors');
require('./format');

// Events, ports and streams
require('./abort');
require('./dom-exception');
require('./event-helpers');
require('./ports');
require('./stream/from');
require('./stream/iterator');
require('./stream/pipe');
require('../node/stream');
require('../node/util');

// Modules, and the rewriting of sources
require('./modules/builtins');
require('./modules/esm-entry');
require('../engine/runtime');
require('../engine/transform');
