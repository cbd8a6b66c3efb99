'use strict';
// The parts that are the same on every Linux machine, or come from the environment.

const { variable } = require('../engine/setup');
const { unmodelled } = require('../engine/unmodelled');

module.exports = {
  getHomeDirectory: () => variable('HOME') ?? unmodelled('os.homedir without HOME'),
  /** The library asks for all four as it loads. realm/modules.js hides the last three. */
  getOSInformation: () => ['Linux', '', '', ''],
};
