'use strict';
// What the rest of Node's library takes from its module loader.

const { isBuiltin, nameOf, use } = require('../../../../core/modules/builtins');
const library = require('../../../../engine/library');

/** @param {string} id */
function getBuiltinModule(id) {
  library.require('internal/validators').validateString(id, 'id');
  const name = isBuiltin(id) && nameOf(id);
  return name ? use(name) : undefined;
}

const never = () => false;

module.exports = {
  getBuiltinModule,
  hasStartedUserCJSExecution: never,
  hasStartedUserESMExecution: never,
};
