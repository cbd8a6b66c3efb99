'use strict';

const { variable } = require('../engine/setup');

module.exports = {
  getTempDir: () =>
    (variable('TMPDIR') || variable('TMP') || variable('TEMP'))?.replace(/(?<=.)\/$/, ''),
  safeGetenv: variable,
};
