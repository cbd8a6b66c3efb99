'use strict';
// What the way in which Node was started means to the rest of the oracle. flags.js changes it.

const host = require('./host');
const library = require('./library');

/** @type {Record<string, string> | undefined} */
let variables;

/** @type {Set<string>} Those that Node's library looked for as it booted. */
const readByBoot = new Set();

/** Variables that stand for flags. */
const VARIABLES = {
  NODE_PENDING_DEPRECATION: 'pending-deprecation',
  NODE_PRESERVE_SYMLINKS: 'preserve-symlinks',
};

module.exports = {
  VARIABLES,
  readByBoot,

  hasFlags: () =>
    host.flags().length > 0 || ['NODE_OPTIONS', ...Object.keys(VARIABLES)].some(host.variable),

  /** @type {string | undefined} The value of --unhandled-rejections. */
  rejectionMode: undefined,

  /** Whether --import is given. */
  hasPreloads: false,

  /** Whether Node has its own listener that prints warnings. */
  printsWarnings: true,

  /**
   * Is told when the program comes to something that a flag may change.
   * @type {(topic: string) => void}
   */
  reach: () => {},

  /** What stands behind process.env. */
  variables: () => (variables ??= Object.setPrototypeOf(host.environment(), null)),

  /**
   * One variable as it is now, which spares most programs a copy of them all.
   * @param {string} name
   */
  variable(name) {
    if (library.isBooting) return void readByBoot.add(name);
    return variables ? variables[name] : host.variable(name);
  },
};
