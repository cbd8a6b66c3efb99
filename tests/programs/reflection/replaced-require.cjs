// Every require() goes through module.require, own or inherited.
Object.getPrototypeOf(module).require = (id) => `inherited ${id}`;
console.log(require('path'));
module.require = (id) => `own ${id}`;
console.log(require('fs'));
