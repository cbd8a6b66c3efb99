// The loader does not call fs.open.
require('fs').open = () => console.log('open');
require('./module-class.cjs');
