import * as http from 'http';
import util from 'util';
console.log(util.types.isModuleNamespaceObject(http), Object.isExtensible(http));
