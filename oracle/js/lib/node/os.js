'use strict';
// The parts of node:os that are the same on every Linux machine, or come from the environment.

const { onlyThese, unmodelled } = require('../internal/unmodelled');

const environment = () => require('../internal/process').env;

function tmpdir() {
  const { TMPDIR, TMP, TEMP } = environment();
  return (TMPDIR || TMP || TEMP || '/tmp').replace(/(?<=.)\/$/, '');
}

const os = {
  EOL: '\n',
  devNull: '/dev/null',
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'LE' : 'BE'),
  homedir: () => environment().HOME ?? unmodelled('os.homedir without HOME'),
  platform: () => 'linux',
  tmpdir,
  type: () => 'Linux',
};

module.exports = onlyThese(os, 'os');
