// node:module is the class of `module`.
const Module = require('module');
console.log(typeof Module, module instanceof Module, Module.Module === Module);
